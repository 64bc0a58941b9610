<?php
namespace Shop\Billing;

use Shop\Money, Shop\Clock as Time;
use function Shop\round_up;
use const Shop\RATE;
use Shop\Tax\{Table, function lookup as find, const ZERO,};
use function Shop\Text\{pad, trim};

const LIMIT = 10, OTHER = namespace\LIMIT;
echo \PHP_EOL, Tax\Table::class, 'Shop\Money'::ZERO, '\strlen'('a'), static::$count;
echo __LINE__, __FILE__, __DIR__, __NAMESPACE__, __FUNCTION__, __METHOD__, __CLASS__, __TRAIT__;
