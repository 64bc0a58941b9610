- id: phast-check
  name: phast check
  description: Reports what php -l reports, without PHP
  entry: phast check
  language: rust
  files: (?i)\.(php|phtml|inc)$
  # phast uses all cores itself.
  require_serial: true
