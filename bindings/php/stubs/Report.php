<?php

namespace phast;

/** What `check()` gives. */
class Report
{
    /** @var list<Diagnostic> The error that `php -l` gives, then the others */
    public $errors;

    /** @var list<Diagnostic> The warnings, deprecations and notices */
    public $warnings;
}
