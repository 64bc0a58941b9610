# cargo runs only if a source has changed, so that `sudo make install` needs no Rust.
CARGO_TARGET_DIR ?= $(builddir)/target
PHAST_SOURCES = $(shell cd "$(top_srcdir)" && find Cargo.* build.rs zend_language_* src bindings/php/src -type f)
TESTS = $(srcdir)/bindings/php/tests

# `make test` reads the name of the library from this file, as libtool would have written it.
$(phplibdir)/phast.la: $(addprefix $(srcdir)/,$(PHAST_SOURCES)) Makefile
	PHP="$(PHP_EXECUTABLE)" PHP_CONFIG="$$(command -v $(PHP_CONFIG))" "$(CARGO)" build --release --locked \
		--manifest-path "$(srcdir)/Cargo.toml" --target-dir "$(CARGO_TARGET_DIR)" --package phast-php
	cp "$(CARGO_TARGET_DIR)/release/$(PHAST_LIBRARY)" "$(phplibdir)/phast.so"
	echo "dlname='phast.so'" >"$@"
