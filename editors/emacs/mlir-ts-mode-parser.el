;;; mlir-ts-mode-parser.el --- Build and find the MLIR parser  -*- lexical-binding: t -*-

;;; Commentary:

;; `package-vc-install' checks out the whole repository, so the parser's C
;; sources lie beside this package, and always fit its queries.  The library
;; is named after a hash of them.  So an update never meets an old parser, nor
;; another grammar that is called `mlir', and a new build loads with no restart.

;;; Code:

(require 'treesit)

(defconst mlir-ts-mode--folder
  (file-name-directory (file-truename (concat (file-name-sans-extension (macroexp-file-name)) ".el")))
  "The folder of this package's sources, wherever it is linked or compiled to.")

(defun mlir-ts-mode--sources ()
  "Return the folder of the parser's C sources."
  (let ((folder (expand-file-name "../../src" mlir-ts-mode--folder)))
    (unless (file-exists-p (expand-file-name "parser.c" folder))
      (user-error "No parser.c in %s: mlir-ts-mode needs a checkout of its whole repository" folder))
    folder))

(defun mlir-ts-mode--abi ()
  "Return the ABI to build for."
  (min (treesit-library-abi-version) 15))

(defun mlir-ts-mode--library ()
  "Return the file that the parser of the present sources is built to."
  (with-temp-buffer
    (set-buffer-multibyte nil)
    (mapc #'insert-file-contents-literally (directory-files-recursively (mlir-ts-mode--sources) "\\.[ch]\\'"))
    (expand-file-name
     (format "libtree-sitter-mlir-%d-%.12s%s" (mlir-ts-mode--abi) (sha1 (current-buffer)) (car dynamic-library-suffixes))
     (locate-user-emacs-file "tree-sitter"))))

(defun mlir-ts-mode--choose-parser ()
  "Make Emacs load the parser of the present sources.
Return nil if it is not built."
  (let ((library (mlir-ts-mode--library)))
    (when (file-exists-p library)
      (setf (alist-get 'mlir treesit-load-name-override-list)
            (list (file-name-base library) "tree_sitter_mlir")))))

(defun mlir-ts-mode--compile (library)
  "Compile the parser to the file LIBRARY."
  (let* ((default-directory (file-name-as-directory (mlir-ts-mode--sources)))
         (compiler (or (seq-find #'executable-find '("cc" "gcc" "clang"))
                       (user-error "Found no C compiler to build the MLIR parser: install cc, gcc or clang")))
         (parser (if (= (mlir-ts-mode--abi) 15) "parser.c" (expand-file-name "abi14.c" mlir-ts-mode--folder)))
         (unfinished (make-temp-file library)))
    (unwind-protect
        (with-temp-buffer
          (unless (eq 0 (call-process compiler nil t nil
                                      "-std=c11" "-O2" "-shared" "-fPIC" "-I." parser "scanner.c" "-o" unfinished))
            (error "Cannot build the MLIR parser with %s: %s" compiler (string-trim (buffer-string))))
          (rename-file unfinished library t))
      (delete-file unfinished))))

;;;###autoload
(defun mlir-ts-mode-build-parser ()
  "Build the parser of `mlir-ts-mode' with the C compiler, and start to use it."
  (interactive)
  (unless (treesit-available-p)
    (user-error "This Emacs was built without tree-sitter"))
  (let ((library (mlir-ts-mode--library)))
    (make-directory (file-name-directory library) t)
    (with-delayed-message (0.1 "Building the MLIR parser...")
      (mlir-ts-mode--compile library))
    (dolist (old (directory-files (file-name-directory library) t "\\`libtree-sitter-mlir-1[45]-[[:xdigit:]]\\{12\\}\\."))
      (unless (equal old library)
        ;; Windows refuses to delete a library that is loaded.
        (ignore-error file-error (delete-file old))))
    (dolist (buffer (match-buffers '(derived-mode . mlir-ts-mode)))
      (with-current-buffer buffer
        (mapc #'treesit-parser-delete (treesit-parser-list))
        (funcall major-mode)))
    (message "Built the MLIR parser")))

(provide 'mlir-ts-mode-parser)
;;; mlir-ts-mode-parser.el ends here
