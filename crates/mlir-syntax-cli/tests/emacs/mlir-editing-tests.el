;;; mlir-editing-tests.el --- Read and write MLIR with the mode  -*- lexical-binding: t -*-

(require 'eglot)
(require 'ert)
(require 'imenu)
(require 'mlir-ts-mode)

(defconst mlir-test-text "\
// RUN: acme-opt %s | FileCheck %s
#map = affine_map<(d0) -> (d0)>
module @kernels {
  // CHECK: %[[SUM:.*]] = acme.sum {{.*}} : i64
  func.func @scale(%input: tensor<4xf32>) -> tensor<4xf32> {
    %product = acme.mul %input by 27 {note = \"a\\n\"} : tensor<4xf32>
    cf.br ^exit
  ^exit:
    return %product : tensor<4xf32>
  }
  \"acme.func\"() <{sym_name = \"generic\"}> ({
    func.call @scale() : () -> ()
  }) : () -> ()
}
")

(defmacro mlir-test-with (text &rest body)
  (declare (indent 1))
  `(with-temp-buffer
     (switch-to-buffer (current-buffer))
     (insert ,text)
     (mlir-ts-mode)
     (goto-char (point-min))
     ,@body))

(defun mlir-test-go (text)
  (goto-char (point-min))
  (let ((case-fold-search nil))
    (search-forward text))
  (goto-char (match-beginning 0)))

(defun mlir-test-face (text)
  (font-lock-ensure)
  (get-text-property (mlir-test-go text) 'face))

(defun mlir-test-read (file)
  (with-temp-buffer (insert-file-contents file) (buffer-string)))

(defun mlir-test-examples ()
  (let ((files (directory-files (expand-file-name "test/indent" (getenv "ROOT")) t "\\`[^.]*\\.mlir\\'")))
    (should (length> files 4))
    files))

(defun mlir-test-flat (text)
  (replace-regexp-in-string "^ +" "" text))

(defun mlir-test-typed (text)
  (mlir-test-with ""
    (execute-kbd-macro (string-replace "\n" "\r" (mlir-test-flat text)))
    (buffer-string)))

(defun mlir-test-formatted (text)
  (with-temp-buffer
    (should (eq 0 (call-process-region text nil (getenv "BINARY") nil t nil "fmt" "-")))
    (buffer-string)))

(ert-deftest each-level-adds-colours ()
  (pcase-dolist (`(,level ,text ,face)
                 '((1 "// RUN" font-lock-comment-face) (1 "acme.mul" font-lock-keyword-face)
                   (1 "@scale" font-lock-function-name-face) (2 "%input" font-lock-variable-name-face)
                   (2 "%product" font-lock-variable-use-face) (2 "f32" font-lock-type-face)
                   (2 "\"a\\n" font-lock-string-face) (3 "#map" font-lock-constant-face)
                   (3 "27" font-lock-number-face) (3 "^exit" font-lock-constant-face)
                   (4 "(%input" font-lock-bracket-face) (4 "->" font-lock-operator-face)))
    (dolist (treesit-font-lock-level '(1 2 3 4))
      (mlir-test-with mlir-test-text
        (should (equal (list text (mlir-test-face text))
                       (list text (and (<= level treesit-font-lock-level) face))))))))

(ert-deftest every-feature-has-a-level ()
  (let ((treesit-font-lock-level 4))
    (mlir-test-with ""
      (should (seq-every-p #'cadr treesit-font-lock-settings)))))

(ert-deftest a-pattern-has-the-colours-of-code ()
  (mlir-test-with mlir-test-text
    (should (equal (mapcar #'mlir-test-face '("CHECK" "[[SUM" "acme.sum" "{{" "i64"))
                   '(font-lock-preprocessor-face font-lock-variable-name-face font-lock-keyword-face
                     font-lock-regexp-face font-lock-type-face)))))

(ert-deftest a-region-is-indented-as-by-fmt ()
  (dolist (file (mlir-test-examples))
    (let ((expected (mlir-test-read file))
          (input (file-name-with-extension file "input.mlir")))
      (dolist (text (list expected (if (file-exists-p input) (mlir-test-read input) (mlir-test-flat expected))))
        (mlir-test-with text
          (indent-region (point-min) (point-max))
          (should (equal (buffer-string) expected)))))))

(ert-deftest what-is-typed-needs-no-fmt ()
  (dolist (file (cons (expand-file-name "test/typing/lines.mlir" (getenv "ROOT")) (mlir-test-examples)))
    (let ((typed (mlir-test-typed (mlir-test-read file))))
      (should (equal typed (mlir-test-formatted typed))))))

(ert-deftest a-wrapped-operation-is-indented-as-it-is-typed ()
  (let ((text "\
func.func @f(%a: f32,
             %b: f32) {
  %0 = scf.for %i = %c0 to %n step %c1
    iter_args(%x = %a) -> f32 {
    linalg.matmul
      ins(%a, %b : f32, f32)
      outs(%c : f32)
    %z = a.b
    cf.br ^next
  ^next:
    scf.yield %z : f32
  }
}
"))
    (should (equal (mlir-test-typed text) text))))

(ert-deftest comments-are-toggled-and-directives-are-never-filled ()
  (mlir-test-with "acme.op\n"
    (comment-line 1)
    (should (equal (buffer-string) "// acme.op\n")))
  (mlir-test-with "// Some\n// prose.\n// CHECK: acme.one\n// CHECK: acme.two\n"
    (fill-paragraph)
    (mlir-test-go "acme.one")
    (fill-paragraph)
    (should (equal (buffer-string) "// Some prose.\n// CHECK: acme.one\n// CHECK: acme.two\n")))
  (mlir-test-with ""
    (setq fill-column 20)
    (auto-fill-mode)
    (execute-kbd-macro "// CHECK: acme.add %a, %b : i32\r// Prose is wrapped as usual")
    (should (equal (buffer-string) "// CHECK: acme.add %a, %b : i32\n// Prose is wrapped\n// as usual"))))

(ert-deftest angle-brackets-pair-across-an-arrow ()
  (mlir-test-with mlir-test-text
    (mlir-test-go "<(d0)")
    (forward-sexp)
    (should (eolp))
    (mlir-test-go "roduct")
    (should (equal (thing-at-point 'symbol) "%product"))))

(ert-deftest imenu-lists-symbols-aliases-and-dumps ()
  (cl-labels ((names (index) (mapcan (lambda (item) (cons (car item) (and (imenu--subalist-p item) (names (cdr item))))) index)))
    (mlir-test-with (concat "// -----// IR Dump After CSE (cse) //----- //\n" mlir-test-text)
      (should (equal (remove " " (names (funcall imenu-create-index-function)))
                     '("@kernels" "@scale" "@generic" "Alias" "#map" "Dump" "After CSE (cse)"))))))

(ert-deftest point-moves-by-function ()
  (mlir-test-with mlir-test-text
    (mlir-test-go "cf.br")
    (should (equal (add-log-current-defun) "@kernels.@scale"))
    (beginning-of-defun)
    (should (looking-at-p " *func.func @scale"))
    (end-of-defun)
    (should (looking-at-p " *\"acme.func\""))))

(ert-deftest a-log-is-told-by-its-text ()
  (pcase-dolist (`(,text ,mode) '(("$ acme-opt\n// -----// IR Dump After CSE (cse) //----- //\n" mlir-ts-mode)
                                  ("started\n" fundamental-mode)))
    (write-region text nil "run.log")
    (with-current-buffer (find-file-noselect "run.log")
      (should (eq major-mode mode))
      (kill-buffer))))

(ert-deftest a-huge-log-is-coloured-without-a-tree ()
  (let ((dump (concat "// -----// IR Dump After CSE (cse) //----- //\n" mlir-test-text))
        (faces (lambda (start end)
                 (font-lock-ensure start end)
                 (mapcar (lambda (at) (get-text-property at 'face)) (number-sequence start (1- end))))))
    (mlir-test-with (apply #'concat (make-list 12000 dump))
      (should-not (treesit-parser-list))
      (should (equal (caadr (assoc "Dump" (funcall imenu-create-index-function))) "After CSE (cse)"))
      (let ((found (funcall faces (- (point-max) (length dump)) (point-max))))
        (should (memq 'font-lock-keyword-face found))
        (mlir-test-with dump
          (should (equal found (funcall faces 1 (point-max)))))))))

(ert-deftest eglot-starts-the-server-and-renames ()
  (write-region mlir-test-text nil "served.mlir")
  (let ((exec-path (cons (file-name-directory (getenv "BINARY")) exec-path))
        (eglot-sync-connect t)
        (eglot-connect-timeout 300))
    (with-current-buffer (find-file-noselect "served.mlir")
      (apply #'eglot--connect (eglot--guess-contact))
      (mlir-test-go "%product :")
      (eglot-rename "%result")
      (should (= (how-many "%result" (point-min)) 2))
      (eglot-shutdown (eglot-current-server)))))
