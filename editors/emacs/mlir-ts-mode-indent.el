;;; mlir-ts-mode-indent.el --- Indent MLIR as `mlir-syntax fmt' does  -*- lexical-binding: t -*-

;;; Commentary:

;; This follows crates/mlir-syntax/src/jobs/format/rules.rs and comments.rs, which
;; give the reasons.  The examples in test/indent hold both to the same results.
;;
;; A line is named by the position of its first character that is not blank,
;; and a bracket or a region by the position of its opening character.
;; Brackets come from `syntax-ppss', which also knows those that are not yet
;; closed.  The tree tells which braces are regions and where statements start.

;;; Code:

(require 'treesit)

(defconst mlir-ts-mode--step 2
  "The width of one level, as MLIR's printer indents.")

(defconst mlir-ts-mode--farthest-alignment 60
  "No line is aligned under a bracket that stands further into its line.")

(defvar mlir-ts-mode--placed nil
  "While a region is indented, a table of the columns that its lines will get.")

(defvar mlir-ts-mode--edges nil
  "While a region is indented, a table of the results of `mlir-ts-mode--edge'.")

(defvar mlir-ts-mode--typed nil
  "The line that is being typed, whose indent is the editor's and not the author's.")

;;;; What a line is

(defun mlir-ts-mode--line (position)
  "Return the line of POSITION."
  (save-excursion (goto-char position) (forward-line 0) (skip-chars-forward " \t") (point)))

(defun mlir-ts-mode--at-p (position regexp)
  "Return non-nil if the text at POSITION matches REGEXP."
  (save-excursion (goto-char position) (looking-at-p regexp)))

(defun mlir-ts-mode--written (line)
  "Return the indent that LINE has now.  Like `fmt', count a tab as two columns."
  (save-excursion
    (goto-char line)
    (+ (- line (pos-bol)) (how-many "\t" (pos-bol) line))))

(defun mlir-ts-mode--code (line direction)
  "Return the nearest line with code above or below LINE, as DIRECTION is -1 or 1."
  (save-excursion
    (goto-char line)
    (let (found)
      (while (and (not found) (zerop (forward-line direction)) (not (eobp)))
        (unless (looking-at-p "[ \t]*\\(?://\\|$\\)")
          (setq found (mlir-ts-mode--line (point)))))
      found)))

(defun mlir-ts-mode--open (position)
  "Return the brackets and regions that are open at POSITION, innermost first."
  (reverse (nth 9 (save-excursion (syntax-ppss position)))))

(defun mlir-ts-mode--region-p (bracket)
  "Return non-nil if BRACKET opens a region."
  (and (eq (char-after bracket) ?{)
       (pcase (treesit-node-type (treesit-node-parent (treesit-node-at bracket 'mlir)))
         ("region" t)
         ("ERROR" (mlir-ts-mode--at-p bracket "{[ \t]*\\(?://\\|$\\)")))))

(defun mlir-ts-mode--region (position)
  "Return the innermost region around POSITION, or nil at the top level."
  (seq-find #'mlir-ts-mode--region-p (mlir-ts-mode--open position)))

(defun mlir-ts-mode--bracket (line)
  "Return the innermost bracket that LINE's statement has left open, if any."
  (let ((open (car (mlir-ts-mode--open line))))
    (and open (not (mlir-ts-mode--region-p open)) open)))

(defun mlir-ts-mode--after-connector-p (line)
  "Return non-nil if the code above LINE ends so that it must go on."
  (save-excursion
    (goto-char line)
    (forward-comment (- (point)))
    (and (looking-back "[,=:]\\|->" (- (point) 2))
         (not (and (eq (char-before) ?:)
                   (treesit-parent-until (treesit-node-at (1- (point)) 'mlir) "\\`block_label\\'"))))))

(defun mlir-ts-mode--role (line)
  "Return what LINE is.
That is `statement', `label', `region-end', `comment', `continuation', or
`fixed' if its indent is not ours to change.  A blank line has the role
that code would have there."
  (let* ((leaf (and (not (mlir-ts-mode--at-p line "$")) (treesit-node-at line 'mlir)))
         (starts-here (lambda (node) (= (treesit-node-start node) line)))
         (top (and leaf (treesit-parent-while leaf starts-here)))
         (starts (lambda (type)
                   (when-let* ((node (and top (treesit-parent-until leaf type t))))
                     (funcall starts-here node)))))
    (cond
     ((and leaf (treesit-parent-until leaf "\\`\\(?:dialect_body\\|compiler_message\\)\\'" t)
           (not (funcall starts "\\`dialect_body\\'")))
      'fixed)
     ((mlir-ts-mode--at-p line "//") 'comment)
     ((funcall starts "\\`\\(?:operation\\|.*_alias_definition\\|file_metadata\\)\\'") 'statement)
     ((funcall starts "\\`block_label\\'") 'label)
     ((mlir-ts-mode--bracket line) 'continuation)
     ((eq (char-after line) ?}) 'region-end)
     ((mlir-ts-mode--after-connector-p line) 'continuation)
     ((not leaf) 'statement)
     ((seq-some (lambda (node) (equal (treesit-node-type node) "ERROR"))
                (list (or top leaf) (treesit-node-parent (or top leaf))))
      (if (eq (char-after line) ?^) 'label 'statement))
     (t 'continuation))))

(defun mlir-ts-mode--statement (position)
  "Return the line that starts the statement or label around POSITION."
  (let ((region (or (mlir-ts-mode--region position) 0))
        (line (mlir-ts-mode--line position))
        above)
    (while (and (> line region)
                (setq above
                      (or (seq-find (lambda (open) (> open region)) (reverse (mlir-ts-mode--open line)))
                          (and (not (memq (mlir-ts-mode--role line) '(statement label)))
                               (mlir-ts-mode--code line -1)))))
      (setq line (mlir-ts-mode--line above)))
    line))

(defun mlir-ts-mode--head (bracket)
  "Return the line of BRACKET or, if that first closes others, where those opened."
  (let* ((line (mlir-ts-mode--line bracket))
         (open (mlir-ts-mode--open line))
         (closed (car (last (seq-difference open (mlir-ts-mode--open bracket))))))
    (if (and closed (not (and (eq closed (car open)) (eq (mlir-ts-mode--role line) 'region-end))))
        (mlir-ts-mode--head closed)
      line)))

(defun mlir-ts-mode--end (bracket)
  "Return the position after the character that closes BRACKET, if one does."
  (ignore-error scan-error (scan-lists bracket 1 0)))

(defun mlir-ts-mode--heads-region-p (line)
  "Return non-nil if LINE, with the brackets that it opens, leads to a region."
  (save-excursion
    (goto-char line)
    (syntax-propertize (pos-eol))
    (let (found)
      (while (and (not found)
                  (re-search-forward "\\s(\\|\\(\\s)\\|//\\)" (pos-eol) t)
                  (not (match-beginning 1)))
        (setq found (mlir-ts-mode--region-p (1- (point))))
        (goto-char (or (mlir-ts-mode--end (1- (point))) (point-max))))
      found)))

;;;; Where it belongs

(defun mlir-ts-mode--placed (line)
  "Return the indent that LINE will have."
  (or (and mlir-ts-mode--placed (gethash line mlir-ts-mode--placed))
      (mlir-ts-mode--written line)))

(defun mlir-ts-mode--moved-with (line anchor)
  "Return the indent of LINE if it moves by as much as the line ANCHOR."
  (+ (mlir-ts-mode--written line) (- (mlir-ts-mode--placed anchor) (mlir-ts-mode--written anchor))))

(defun mlir-ts-mode--hangs-p (region head)
  "Return non-nil if REGION was written to stand under the line HEAD."
  (let* ((end (mlir-ts-mode--end region))
         (closing (and end (= (1- end) (mlir-ts-mode--line (1- end))) (1- end)))
         (witness (car (remq mlir-ts-mode--typed (remq nil (list closing (mlir-ts-mode--code region 1)))))))
    (and witness
         (= (- (mlir-ts-mode--written witness) (mlir-ts-mode--written head))
            (if (eq (mlir-ts-mode--role witness) 'statement) mlir-ts-mode--step 0)))))

(defun mlir-ts-mode--edge (region)
  "Return the indent of the labels and the closing brace of REGION."
  (if (not region)
      0
    (with-memoization (gethash region mlir-ts-mode--edges)
      (let ((owner (mlir-ts-mode--statement region))
            (head (mlir-ts-mode--head region)))
        (mlir-ts-mode--placed
         (if (and (> (mlir-ts-mode--written head) (mlir-ts-mode--written owner))
                  (mlir-ts-mode--hangs-p region head))
             head
           owner))))))

(defun mlir-ts-mode--inside (line)
  "Return the indent of the statements in the region around LINE."
  (if-let* ((region (mlir-ts-mode--region line)))
      (+ (mlir-ts-mode--edge region) mlir-ts-mode--step)
    0))

(defun mlir-ts-mode--aligned (line)
  "Return the indent of LINE if it was put deeper than its statement on purpose."
  (let* ((statement (mlir-ts-mode--statement line))
         (bracket (mlir-ts-mode--bracket line))
         (opening (and bracket (mlir-ts-mode--line bracket)))
         (deeper (lambda (other) (> (mlir-ts-mode--written line) (mlir-ts-mode--written other)))))
    (and (funcall deeper statement)
         (mlir-ts-mode--moved-with
          line
          (if (and opening (funcall deeper opening) (not (eq (mlir-ts-mode--role opening) 'fixed)))
              opening
            statement)))))

(defun mlir-ts-mode--after (bracket)
  "Return the column of the code that follows BRACKET on its line, if that is near."
  (save-excursion
    (goto-char (1+ bracket))
    (skip-chars-forward " \t")
    (let ((line (mlir-ts-mode--line bracket)))
      (and (not (looking-at-p "//\\|-#\\|$"))
           (<= (- (point) line) mlir-ts-mode--farthest-alignment)
           (+ (mlir-ts-mode--placed line) (- (point) line))))))

(defun mlir-ts-mode--closes-p (line)
  "Return non-nil if LINE starts with a closing bracket."
  (mlir-ts-mode--at-p line "[])}>]\\|#-}"))

(defun mlir-ts-mode--follows-indented-clause-p (line)
  "Return non-nil if the code above LINE is a continuation that just got an indent."
  (when-let* ((above (mlir-ts-mode--code line -1))
              ((eq (mlir-ts-mode--role above) 'continuation))
              (statement (mlir-ts-mode--statement above)))
    (and (<= (mlir-ts-mode--written above) (mlir-ts-mode--written statement))
         (> (mlir-ts-mode--placed above) (mlir-ts-mode--placed statement)))))

(defun mlir-ts-mode--unaligned (line)
  "Return the indent of the continuation LINE, which has none of its own."
  (let* ((start (mlir-ts-mode--statement line))
         (statement (mlir-ts-mode--placed start))
         (bracket (mlir-ts-mode--bracket line))
         (head (and bracket (mlir-ts-mode--head bracket))))
    (cond
     ((and bracket (mlir-ts-mode--closes-p line))
      (if (> (mlir-ts-mode--written head) (mlir-ts-mode--written start)) statement (mlir-ts-mode--placed head)))
     ((and bracket (eq (char-after line) ?^)) statement)
     ((and (not bracket) (mlir-ts-mode--at-p line "[-:=,]")) (+ statement mlir-ts-mode--step))
     ((and (mlir-ts-mode--heads-region-p line)
           (if mlir-ts-mode--typed
               (mlir-ts-mode--at-p line "{\\|\\(?:case\\|default\\|do\\|else\\)\\_>")
             (not (mlir-ts-mode--follows-indented-clause-p line))))
      statement)
     (bracket (or (mlir-ts-mode--after bracket) (+ (mlir-ts-mode--placed head) mlir-ts-mode--step)))
     (t (+ statement mlir-ts-mode--step)))))

(defun mlir-ts-mode--goes-on-with-comment-p (line)
  "Return non-nil if the comment LINE stands right under one that follows code."
  (save-excursion
    (goto-char line)
    (let ((indent (mlir-ts-mode--written line))
          (lines-left 32))
      (while (and (zerop (forward-line -1))
                  (> (setq lines-left (1- lines-left)) 0)
                  (looking-at-p "[ \t]*//")
                  (= (mlir-ts-mode--written (mlir-ts-mode--line (point))) indent)))
      (let* ((code (mlir-ts-mode--line (point)))
             (under (+ code (- indent (mlir-ts-mode--written code)))))
        (and (< code under (pos-eol))
             (not (mlir-ts-mode--at-p code "//"))
             (mlir-ts-mode--at-p under "//"))))))

(defun mlir-ts-mode--place (line)
  "Return the indent of LINE, or nil if the code does not decide it."
  (pcase (mlir-ts-mode--role line)
    ('statement (mlir-ts-mode--inside line))
    ((or 'label 'region-end) (mlir-ts-mode--edge (mlir-ts-mode--region line)))
    ('continuation (or (mlir-ts-mode--aligned line) (mlir-ts-mode--unaligned line)))
    ('comment (and (mlir-ts-mode--goes-on-with-comment-p line)
                   (mlir-ts-mode--moved-with line (save-excursion (goto-char line) (mlir-ts-mode--line (pos-bol 0))))))))

(defun mlir-ts-mode--place-comment (line outline below)
  "Return the indent of the code that the comment LINE was aligned with, if any.
OUTLINE is the code above and each line that it is indented under.
BELOW is the code below."
  (let* ((indent (mlir-ts-mode--written line))
         (level-p (lambda (code) (and code (= (mlir-ts-mode--written code) indent))))
         ;; A comment at the margin is not aligned with the function around it.
         (above (seq-find level-p (if (zerop indent) (take 1 outline) outline)))
         (below (and (funcall level-p below) below))
         (code (if (and below (mlir-ts-mode--closes-p below)) (or above below) (or below above))))
    (and code
         (not (mlir-ts-mode--at-p line "// -----\\(?:[ \t]*$\\|[ \t].*[^-\n]$\\)\\|//--- "))
         (mlir-ts-mode--placed code))))

(defun mlir-ts-mode--place-new (line)
  "Return the indent of LINE, which holds no code yet."
  (let ((bracket (mlir-ts-mode--bracket line))
        (above (mlir-ts-mode--code line -1))
        (below (mlir-ts-mode--code line 1)))
    (cond
     ((or bracket (mlir-ts-mode--after-connector-p line))
      (if (and (eq (mlir-ts-mode--role above) 'continuation) (eq (mlir-ts-mode--bracket above) bracket))
          (mlir-ts-mode--written above)
        (mlir-ts-mode--unaligned line)))
     ((and below (eq (mlir-ts-mode--role below) 'continuation)) (mlir-ts-mode--written below))
     (t (mlir-ts-mode--inside line)))))

(defun mlir-ts-mode--place-typed (line)
  "Return the indent of LINE while it is typed, or nil to leave it."
  (let ((role (mlir-ts-mode--role line))
        (bracket (mlir-ts-mode--bracket line)))
    (cond
     ((eq role 'comment)
      ;; A RET at its end leaves a comment where its author put it.
      (and (or (not (eolp)) (eq this-command 'indent-for-tab-command))
           (or (mlir-ts-mode--place line) (mlir-ts-mode--place-new line))))
     ((mlir-ts-mode--at-p line "$") (mlir-ts-mode--place-new line))
     ((and bracket (eq role 'continuation) (mlir-ts-mode--closes-p line))
      (mlir-ts-mode--written (mlir-ts-mode--head bracket)))
     (t (mlir-ts-mode--place line)))))

;;;; Commands

(defun mlir-ts-mode-indent-line ()
  "Indent the current line, taking the others as they stand."
  (when-let* ((line (mlir-ts-mode--line (point)))
              (column (let ((mlir-ts-mode--edges (make-hash-table))
                            (mlir-ts-mode--typed line))
                        (mlir-ts-mode--place-typed line))))
    (if (<= (point) line)
        (indent-line-to column)
      (save-excursion (indent-line-to column)))))

(defun mlir-ts-mode-indent-region (start end)
  "Indent the lines from START to END.
All are placed before any is moved, since how a line was aligned decides
where it goes."
  (let ((mlir-ts-mode--placed (make-hash-table))
        (mlir-ts-mode--edges (make-hash-table))
        (outline (delq nil (list (mlir-ts-mode--code start -1))))
        lines)
    (save-excursion
      (goto-char start)
      (while (< (point) end)
        (let ((line (mlir-ts-mode--line (point))))
          (unless (mlir-ts-mode--at-p line "$")
            (push line lines)
            (puthash line (mlir-ts-mode--place line) mlir-ts-mode--placed)))
        (forward-line))
      (let ((below 0))
        (dolist (line (reverse lines))
          (if (not (mlir-ts-mode--at-p line "//"))
              (let ((indent (mlir-ts-mode--written line)))
                (setq outline (cons line (seq-drop-while (lambda (code) (>= (mlir-ts-mode--written code) indent)) outline))))
            (when (and below (< below line))
              (setq below (mlir-ts-mode--code line 1)))
            (with-memoization (gethash line mlir-ts-mode--placed)
              (mlir-ts-mode--place-comment line outline below)))))
      ;; From the last line up, so that the positions of the others hold.
      (dolist (line lines)
        (when-let* ((column (gethash line mlir-ts-mode--placed)))
          (goto-char line)
          (indent-line-to column))))))

(provide 'mlir-ts-mode-indent)
;;; mlir-ts-mode-indent.el ends here
