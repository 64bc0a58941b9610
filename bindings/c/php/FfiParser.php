<?php

declare(strict_types=1);

namespace phast;

use ast\Metadata;
use ast\Node;
use CompileError;
use Error;
use FFI;
use FFI\CData;
use LogicException;
use ParseError;
use ReflectionProperty;
use RuntimeException;
use ValueError;

/** php-ast's trees from phast's C library. Where the extension is absent, it defines the classes and constants. */
final class FfiParser
{
    /** `unserialize()` recurses, and this many levels of nodes fit a stack of 1 MB. */
    public const MAX_DEPTH = 2048;

    /** Stands for a version that was left out, as in php-ast. */
    public const NO_VERSION = -1;

    private readonly FFI $ffi;

    /** @var array{kinds: list<array<string, mixed>>, versions: list<int>, deprecated: list<int>, summary: string} */
    private readonly array $facts;

    /** @var array<int, Metadata> */
    private array $metadata = [];

    /**
     * @param string $library The path of libphast_c.so
     * @param string $release The release whose syntax is read. Numbers are always the running PHP's.
     */
    public function __construct(string $library = 'libphast_c.so', private readonly string $release = PHP_VERSION)
    {
        $header = (string) file_get_contents(__DIR__ . '/../include/phast.h');
        // FFI has no preprocessor.
        $this->ffi = FFI::cdef((string) preg_replace('/^#ifdef __cplusplus.*?^#endif|^#\N*/ms', '', $header), $library);
        $this->facts = json_decode($this->written('phast_metadata', PHP_VERSION), true);
        $this->defineWhatIsAbsent();
    }

    /** The parser behind the functions in `ast\`. `PHAST_LIBRARY` and `PHAST_RELEASE` in the environment set it up. */
    public static function shared(): self
    {
        static $parser;
        try {
            return $parser ??= new self(
                getenv('PHAST_LIBRARY') ?: 'libphast_c.so',
                getenv('PHAST_RELEASE') ?: PHP_VERSION,
            );
        } catch (Error $error) {
            $need = 'phast needs the FFI extension, and libphast_c.so installed or named by PHAST_LIBRARY';
            throw new RuntimeException("$need: {$error->getMessage()}", 0, $error);
        }
    }

    /** As `ast\parse_code()`. Warnings and deprecations come at the levels `E_USER_*`. */
    public function parseCode(string $code, int $version, string $filename = 'string code'): Node
    {
        $this->checkArguments('ast\parse_code()', $version, $filename, 3);
        return $this->parse($code, $version, $filename);
    }

    /** As `ast\parse_file()`. */
    public function parseFile(string $filename, int $version): Node
    {
        $this->checkArguments('ast\parse_file()', $version, $filename, 1);
        $refuse = function (int $level, string $message): never {
            throw new RuntimeException(preg_replace('/^file_get_contents/', 'ast\\\\parse_file', $message));
        };
        set_error_handler($refuse, E_WARNING | E_NOTICE);
        try {
            $code = (string) file_get_contents($filename);
        } finally {
            restore_error_handler();
        }
        return $this->parse($code, $version, $filename);
    }

    /**
     * As `ast\get_metadata()`.
     *
     * @return array<int, Metadata>
     */
    public function metadata(): array
    {
        foreach ($this->metadata === [] ? $this->facts['kinds'] : [] as $properties) {
            $entry = $this->metadata[$properties['kind']] = new Metadata();
            foreach ($properties as $name => $value) {
                $entry->$name = $value;
            }
        }
        return $this->metadata;
    }

    /**
     * As `ast\get_supported_versions()`.
     *
     * @return list<int>
     */
    public function versions(bool $excludeDeprecated = false): array
    {
        return array_values(array_diff($this->facts['versions'], $excludeDeprecated ? $this->facts['deprecated'] : []));
    }

    /** As `ast\get_kind_name()`, which reads only 16 bits. */
    public function kindName(int $kind): string
    {
        return $this->metadata()[$kind & 0xFFFF]->name ?? throw new LogicException("Unknown kind $kind");
    }

    private function checkArguments(string $function, int $version, string $filename, int $placeOfFilename): void
    {
        if (str_contains($filename, "\0")) {
            throw new ValueError("$function: Argument #$placeOfFilename (\$filename) must not contain any null bytes");
        }
        if (!in_array($version, $this->facts['versions'], true)) {
            $fault = $version === self::NO_VERSION ? 'No version specified' : "Unknown version $version";
            throw new LogicException("$fault. {$this->facts['summary']}");
        }
        if (in_array($version, $this->facts['deprecated'], true)) {
            trigger_error("$function: Version $version is deprecated", E_USER_DEPRECATED);
        }
    }

    private function parse(string $code, int $version, string $filename): Node
    {
        [$release, $numbering] = [$this->cString($this->release), $this->cString(PHP_VERSION)];
        $options = $this->ffi->new('PhastOptions');
        $options->release = FFI::addr($release[0]);
        $options->numbering = FFI::addr($numbering[0]);
        $options->ast_version = $version;
        $options->no_short_tags = !ini_get('short_open_tag');
        $options->precision = min((int) ini_get('precision'), 0x7FFF) ?: 1;
        $result = $this->ffi->new('PhastResult *');
        try {
            $status = $this->ffi->phast_parse($code, strlen($code), FFI::addr($options), FFI::addr($result));
            $this->raiseDiagnostics($result, $filename);
            $this->check($status);
            $serialized = $this->written('phast_dump', $result, 'serialize');
        } finally {
            $this->ffi->phast_free($result);
        }
        return self::unserialized($serialized);
    }

    private function defineWhatIsAbsent(): void
    {
        foreach ([Node::class, Metadata::class] as $class) {
            if (!class_exists($class)) {
                require __DIR__ . '/' . strtr($class, '\\', '/') . '.php';
            }
        }
        foreach (explode("\n", $this->written('phast_constants', PHP_VERSION)) as $line) {
            [$name, $value] = explode('=', $line);
            if (!defined($name)) {
                define($name, (int) $value);
            }
        }
    }

    private function raiseDiagnostics(CData $result, string $filename): void
    {
        $found = $this->ffi->new('PhastDiagnostic');
        $ok = $this->ffi->PHAST_STATUS_OK;
        for ($index = 0; $this->ffi->phast_warning($result, $index, FFI::addr($found)) === $ok; $index++) {
            $level = self::text($found->category) === 'Deprecated' ? E_USER_DEPRECATED : E_USER_WARNING;
            trigger_error(self::text($found->message) . " in $filename on line $found->line", $level);
        }
        if ($this->ffi->phast_error($result, FFI::addr($found)) === $ok) {
            $class = self::text($found->category) === 'ParseError' ? ParseError::class : CompileError::class;
            $error = new $class(self::text($found->message));
            (new ReflectionProperty($error, 'file'))->setValue($error, $filename);
            (new ReflectionProperty($error, 'line'))->setValue($error, $found->line);
            throw $error;
        }
    }

    /** Calls a function whose last parameter is a buffer, and gives what it wrote. */
    private function written(string $function, CData|string ...$arguments): string
    {
        $buffer = $this->ffi->new('PhastBuffer');
        $this->check($this->ffi->$function(...$arguments, ...[FFI::addr($buffer)]));
        $text = self::text($buffer);
        $this->ffi->phast_buffer_free(FFI::addr($buffer));
        return $text;
    }

    private function check(int $status): void
    {
        if ($status !== $this->ffi->PHAST_STATUS_OK) {
            throw new LogicException(ucfirst($this->ffi->phast_status_message($status)));
        }
    }

    private function cString(string $text): CData
    {
        $string = $this->ffi->new('char[' . (strlen($text) + 1) . ']');
        FFI::memcpy($string, $text, strlen($text));
        return $string;
    }

    private static function text(CData $bytes): string
    {
        return FFI::string($bytes->data, $bytes->len);
    }

    private static function unserialized(string $serialized): Node
    {
        $limit = self::MAX_DEPTH;
        // Depth is the one thing that `unserialize()` can object to. A level is an object and an array.
        set_error_handler(fn (): bool => true);
        $root = unserialize($serialized, ['max_depth' => 2 * $limit]);
        restore_error_handler();
        return $root instanceof Node ? $root : throw new RuntimeException("The tree is over the depth limit of $limit");
    }
}
