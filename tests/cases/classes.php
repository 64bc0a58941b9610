<?php
/** Shape. */
abstract class Shape extends Base implements Countable, Drawable
{
    use Sized, Named { Sized::size insteadof Named; name as protected label; list as for; size as private; }
    use Plain;

    /** Sides. */
    const SIDES = 0, /** Corners. */ DEFAULT = 1;
    private const SECRET = 2;
    var $old;
    /** Count. */
    protected static $count = 0, $other;

    abstract protected function area(): float;

    final public static function &list() { return new class(1) extends A implements B {}; }
}
final class Square {}
interface Drawable extends A, B { function draw(); }
trait Named {}
