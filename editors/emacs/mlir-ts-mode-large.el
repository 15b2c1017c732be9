;;; mlir-ts-mode-large.el --- Colour a huge MLIR file without parsing it whole  -*- lexical-binding: t -*-

;;; Commentary:

;; The tree of a pass log would take seconds to build, and many times the
;; memory of its text.  So a large buffer has none.  The lines that come into
;; view are copied to a hidden buffer, and coloured there.

;;; Code:

(require 'treesit)

(declare-function mlir-ts-mode "mlir-ts-mode")
(defvar imenu-generic-expression)

(defconst mlir-ts-mode--large-size (* 4 1024 1024)
  "A buffer with more characters gets no tree of its own.")

(defconst mlir-ts-mode--context-lines 20
  "How many lines around those in view are copied, for an operation of several.")

(defun mlir-ts-mode--excerpt-buffer ()
  "Return the hidden buffer in which excerpts are coloured."
  (with-current-buffer (get-buffer-create " *mlir-ts-mode excerpt*" t)
    (unless (treesit-parser-list)
      (delay-mode-hooks (mlir-ts-mode)))
    (current-buffer)))

(defun mlir-ts-mode--colour-excerpt (start end &optional _loudly)
  "Colour the text from START to END."
  (save-excursion
    (let* ((source (current-buffer))
           (from (progn (goto-char start) (pos-bol (- 1 mlir-ts-mode--context-lines))))
           (to (progn (goto-char end) (pos-eol mlir-ts-mode--context-lines)))
           (excerpt (mlir-ts-mode--excerpt-buffer))
           (shift (1- from)))
      (with-current-buffer excerpt
        (erase-buffer)
        (insert-buffer-substring-no-properties source from to)
        (treesit-font-lock-fontify-region (- start shift) (- end shift)))
      (with-silent-modifications
        (while (< start end)
          (let ((next (+ shift (next-single-char-property-change (- start shift) 'face excerpt (- end shift)))))
            (put-text-property start next 'face (get-text-property (- start shift) 'face excerpt))
            (setq start next))))))
  nil)

(defun mlir-ts-mode--use-excerpts ()
  "Set up a large buffer."
  (setq font-lock-defaults '(nil t nil nil (font-lock-fontify-region-function . mlir-ts-mode--colour-excerpt))
        imenu-generic-expression '(("Dump" "^// [-/*]+ .*?IR Dump \\(.*?\\)[-/* ]*$" 1))))

(provide 'mlir-ts-mode-large)
;;; mlir-ts-mode-large.el ends here
