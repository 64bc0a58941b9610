- id: phast-check
  name: phast check
  description: Reports what php -l reports, without PHP
  entry: phast check
  # The names of the files follow, and one may start with a dash.
  args: [--]
  # Since Rust 1.100, `cargo install` keeps to Cargo.lock.
  language: rust
  files: (?i)\.(php|phtml|inc)$
  # phast uses all cores itself.
  require_serial: true
