;;; mlir-ts-mode.el --- Major mode for MLIR in any dialect, using tree-sitter  -*- lexical-binding: t -*-

;; Version: 0.1.0
;; Package-Requires: ((emacs "30.1"))
;; Keywords: languages
;; SPDX-License-Identifier: MIT

;;; Commentary:

;; Colours, indents, imenu and moving by function for MLIR.  Run
;; `mlir-ts-mode-build-parser' once after installing, and after an update.
;; With the program `mlir-syntax' on PATH, `eglot' starts the language server.

;;; Code:

(require 'treesit)
(require 'mlir-ts-mode-generated)
(require 'mlir-ts-mode-indent)
(require 'mlir-ts-mode-large)
(require 'mlir-ts-mode-parser)

;;;; Syntax

(defvar mlir-ts-mode-syntax-table
  (let ((table (make-syntax-table)))
    (modify-syntax-entry ?/ ". 12" table)
    (modify-syntax-entry ?\n ">" table)
    (mapc (lambda (char) (modify-syntax-entry char "_" table)) "%^@#!$._")
    (mapc (lambda (char) (modify-syntax-entry char "." table)) "<>+-*=&|'")
    table)
  "Syntax table for `mlir-ts-mode'.  A sigil is part of its name.")

(defvar-local mlir-ts-mode--syntax-query nil
  "Finds the text whose syntax only the tree can tell.")

(defun mlir-ts-mode--propertize (start end)
  "Mark the angle brackets from START to END, but not the `>' of `->'.
A compiler's message may quote half a line, so its signs pair with nothing."
  (pcase-dolist (`(,capture . ,node) (treesit-query-capture 'mlir mlir-ts-mode--syntax-query start end))
    (put-text-property (treesit-node-start node) (treesit-node-end node) 'syntax-table
                       (string-to-syntax (pcase capture ('open "(>") ('close ")<") ('prose "."))))))

(defun mlir-ts-mode--in-directive-p ()
  "Return non-nil in a comment that a tool reads, which must stay on one line."
  (treesit-parent-until (treesit-node-at (point) 'mlir) "\\`\\(?:directive_comment\\|dump_header\\)\\'" t))

(defun mlir-ts-mode--prose-line-p (offset)
  "Return non-nil if the line OFFSET lines from point is a comment of plain prose."
  (save-excursion
    (and (zerop (forward-line offset))
         (looking-at "[ \t]*\\(//+\\)[ \t]*[^/ \t\n]")
         (equal (treesit-node-type (treesit-node-at (match-beginning 1) 'mlir)) "comment"))))

(defun mlir-ts-mode--fill-paragraph (&optional justify)
  "Fill the prose around point, and never code or a directive.
JUSTIFY is as for `fill-paragraph'."
  (when (mlir-ts-mode--prose-line-p 0)
    (save-excursion
      (while (mlir-ts-mode--prose-line-p -1)
        (forward-line -1))
      (forward-line 0)
      (looking-at "[ \t]*//+[ \t]*")
      (let ((start (point))
            (fill-prefix (match-string-no-properties 0)))
        (while (mlir-ts-mode--prose-line-p 1)
          (forward-line))
        (fill-region-as-paragraph start (pos-eol) justify))))
  t)

;;;; Symbols

(defun mlir-ts-mode--generic-symbol (operation)
  "Return the node of the `sym_name' of OPERATION, which is in generic form."
  (seq-some
   (lambda (attribute)
     (and (member (treesit-node-text (treesit-node-child-by-field-name attribute "name")) '("sym_name" "\"sym_name\""))
          (treesit-node-child-by-field-name attribute "value")))
   (mapcan (lambda (dictionary) (and dictionary (treesit-node-children dictionary t)))
           (list (treesit-node-child (treesit-node-child-by-field-name operation "properties") 0 t)
                 (treesit-node-child-by-field-name operation "attributes")))))

(defun mlir-ts-mode--name (node)
  "Return the name that NODE defines, or nil.  A dump is named by its header."
  (pcase (treesit-node-type node)
    ("operation"
     (if-let* ((body (treesit-node-child-by-field-name node "body")))
         (treesit-node-text (treesit-search-subtree body "\\`symbol_name\\'" nil nil 1) t)
       (when-let* ((symbol (mlir-ts-mode--generic-symbol node)))
         (concat "@" (string-trim (treesit-node-text symbol t) "\"" "\"")))))
    ("dump_header"
     (string-trim (treesit-node-text node t) ".*?IR Dump " " [-/* ]*"))
    (_ (treesit-node-text (treesit-node-child-by-field-name node "name") t))))

;;;; The mode

(defun mlir-ts-mode--use-parser ()
  "Set up all that needs the tree."
  (setq treesit-primary-parser (treesit-parser-create 'mlir))
  (setq-local
   treesit-font-lock-settings (apply #'treesit-font-lock-rules mlir-ts-mode--colours)
   treesit-font-lock-feature-list '((comment operation symbol)
                                    (keyword string type variable)
                                    (attribute constant directive escape-sequence label number)
                                    (bracket delimiter operator))
   treesit-defun-type-regexp '("\\`operation\\'" . mlir-ts-mode--name)
   treesit-defun-name-function #'mlir-ts-mode--name
   treesit-simple-imenu-settings '((nil "\\`operation\\'" mlir-ts-mode--name nil)
                                   ("Alias" "_alias_definition\\'" nil nil)
                                   ("Dump" "\\`dump_header\\'" nil nil))
   mlir-ts-mode--syntax-query (treesit-query-compile 'mlir '("<" @open ">" @close (compiler_message) @prose))
   fill-paragraph-function #'mlir-ts-mode--fill-paragraph
   syntax-propertize-function #'mlir-ts-mode--propertize
   indent-line-function #'mlir-ts-mode-indent-line
   indent-region-function #'mlir-ts-mode-indent-region
   electric-indent-chars (append "}^" electric-indent-chars))
  (add-hook 'fill-nobreak-predicate #'mlir-ts-mode--in-directive-p nil t)
  (treesit-major-mode-setup))

;;;###autoload
(define-derived-mode mlir-ts-mode prog-mode "MLIR"
  "Major mode for MLIR in any dialect, its lit tests and its pass logs."
  (setq-local comment-start "// "
              comment-end ""
              comment-start-skip "//+[ \t]*"
              comment-auto-fill-only-comments t
              indent-tabs-mode nil)
  (cond
   ((not (and (treesit-available-p) (mlir-ts-mode--choose-parser)))
    (display-warning 'mlir-ts-mode "The MLIR parser is missing or out of date: run M-x mlir-ts-mode-build-parser"))
   ((and (> (buffer-size) mlir-ts-mode--large-size) (treesit-language-available-p 'mlir))
    (mlir-ts-mode--use-excerpts))
   ((treesit-ready-p 'mlir)
    (mlir-ts-mode--use-parser))))

;; A pass log, under any name that no other mode claims.
;;;###autoload
(add-to-list 'magic-fallback-mode-alist '("\\(?:.*\n\\)*?// \\(?:-----// .*\\|\\*\\*\\* \\)IR Dump " . mlir-ts-mode))

(defvar eglot-server-programs)

;;;###autoload
(with-eval-after-load 'eglot
  (add-to-list 'eglot-server-programs '(mlir-ts-mode "mlir-syntax" "lsp")))

(provide 'mlir-ts-mode)
;;; mlir-ts-mode.el ends here
