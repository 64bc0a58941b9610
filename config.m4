dnl Builds the PHP extension: phpize && ./configure && make && make install. See docs/php.md.

PHP_ARG_ENABLE([phast],
  [whether to build phast],
  [AS_HELP_STRING([--enable-phast], [Build phast, which takes the place of php-ast])],
  [yes])

if test "$PHP_PHAST" != "no"; then
  AC_MSG_CHECKING([whether phast supports this PHP])
  AS_IF([test "$($PHP_CONFIG --vernum)" -lt 80100], [AC_MSG_ERROR([phast needs PHP 8.1 or later])])
  AS_CASE([$PHP_DEBUG], [1|yes], [AC_MSG_ERROR([phast cannot be built for a debug build of PHP])])
  AS_IF([test -x "$PHP_EXECUTABLE"], [], [AC_MSG_ERROR([phast needs PHP's command line, $PHP_EXECUTABLE])])
  AC_MSG_RESULT([yes])

  phast_rust=$($SED -n 's/^rust-version = "\(.*\)"/\1/p' "$srcdir/Cargo.toml")
  AC_ARG_VAR([CARGO], [Rust's build tool])
  AC_PATH_PROG([CARGO], [cargo], [], [$PATH:$HOME/.cargo/bin])
  AS_IF([phast_found=$("$CARGO" --version 2>/dev/null)], [],
    [AC_MSG_ERROR([phast needs Rust $phast_rust or later, and cargo was not found. See https://rustup.rs])])
  AS_VERSION_COMPARE([${phast_found#cargo }], [$phast_rust],
    [AC_MSG_ERROR([phast needs Rust $phast_rust or later, and found $phast_found. Run rustup update])])

  dnl bindgen looks in more places than these, so only the build can tell that it is missing.
  AC_MSG_CHECKING([for libclang, which reads PHP's headers])
  phast_libclang=$LIBCLANG_PATH
  for phast_file in /usr/lib*/libclang*.so* /usr/lib*/*/libclang*.so* /usr/lib*/llvm*/lib/libclang*.so* \
    /Library/Developer/CommandLineTools/usr/lib/libclang.dylib; do
    AS_IF([test -z "$phast_libclang" && test -e "$phast_file"], [phast_libclang=$phast_file])
  done
  AC_MSG_RESULT([${phast_libclang:-no}])
  AS_IF([test -z "$phast_libclang"],
    [AC_MSG_WARN([phast needs libclang: install libclang-dev or clang-devel, or set LIBCLANG_PATH])])

  AS_CASE([$host_os], [darwin*], [PHAST_LIBRARY=libphast_php.dylib], [PHAST_LIBRARY=libphast_php.so])
  PHP_SUBST([CARGO])
  PHP_SUBST([PHP_CONFIG])
  PHP_SUBST([PHAST_LIBRARY])
  PHP_MODULES="$PHP_MODULES \$(phplibdir)/phast.la"
  PHP_ADD_BUILD_DIR([modules])
  PHP_ADD_MAKEFILE_FRAGMENT([$abs_srcdir/bindings/php/Makefile.frag], [$abs_srcdir], [$abs_builddir])
fi
