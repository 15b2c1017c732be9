;;; mlir-install-tests.el --- Install and update the mode  -*- lexical-binding: t -*-

;; ../emacs.rs runs each test in a new Emacs, in this order, with one home.

(require 'cl-lib)
(require 'ert)
(require 'ert-x)
(require 'package-vc)

(declare-function mlir-ts-mode-build-parser "mlir-ts-mode-parser")

;; As in an interactive Emacs, where this file remembers how a package was installed.
(setq user-init-file (locate-user-emacs-file "init.el"))
(load user-init-file t)
;; No test goes to the network.
(setq package-archives nil)
;; Replacing a primitive would call the native compiler, which may lack a linker.
(setq native-comp-enable-subr-trampolines nil)

(defun mlir-test-face-of-operation ()
  (font-lock-ensure)
  (get-text-property 1 'face))

(defun mlir-test-build-when-asked (name)
  "Open the file NAME, which has no parser, and do what the warning says."
  (write-region "acme.op %a : i32\n" nil name)
  (ert-with-message-capture messages
    (find-file name)
    (should (string-search "M-x mlir-ts-mode-build-parser" messages)))
  (should (eq major-mode 'mlir-ts-mode))
  (should-not (mlir-test-face-of-operation))
  (mlir-ts-mode-build-parser)
  (should (eq (mlir-test-face-of-operation) 'font-lock-keyword-face))
  (should (length= (directory-files (locate-user-emacs-file "tree-sitter") nil "mlir") 1)))

(ert-deftest first-install-needs-one-command ()
  (package-vc-install `(mlir-ts-mode :url ,(concat "file://" (expand-file-name "origin"))
                                     :vc-backend Git :lisp-dir "editors/emacs"))
  (let ((exec-path nil))
    (should (string-search "no C compiler" (cadr (should-error (mlir-ts-mode-build-parser))))))
  (mlir-test-build-when-asked "first.mlir"))

(ert-deftest update-of-a-header-asks-for-a-new-parser ()
  (find-file "first.mlir")
  (should (mlir-test-face-of-operation))
  (ert-with-message-capture messages
    (package-vc-upgrade (cadr (assq 'mlir-ts-mode package-alist)))
    (with-timeout (120 (ert-fail messages))
      (while (not (string-match-p "installed (Version\\|Failed" messages))
        (accept-process-output nil 0.1)))
    (should-not (string-search "Failed" messages)))
  (mlir-test-build-when-asked "second.ttgir"))

(ert-deftest abi-14-gives-the-same-tree ()
  (let ((tree (lambda ()
                (with-temp-buffer
                  (insert-file-contents (expand-file-name "test/indent/regions.mlir" (getenv "ROOT")))
                  (funcall (intern "mlir-ts-mode"))
                  (treesit-node-string (treesit-buffer-root-node))))))
    (let ((expected (funcall tree)))
      (cl-letf (((symbol-function 'treesit-library-abi-version) (lambda (&optional _) 14)))
        (mlir-ts-mode-build-parser)
        (should (equal (funcall tree) expected))
        (should (= (treesit-language-abi-version 'mlir) 14))))))
