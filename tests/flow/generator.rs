//! Random programs that end, and print enough to show any wrong path or stale variable.

use fastrand::Rng;

/// `tick()` is the fuel of every loop and `goto`. The closures hide their signatures from the graph.
const PRELUDE: &str = r"
function tick() { static $n = 0; return $n++ < 50; }
function bump(&$x) { return $x = ($x + 3) % 97; }
function poke() { global $g; return $g = ($g + 1) % 97; }
function risky($x) { if ($x % 3 == 0) throw new \LogicException; return $x; }
class Box { function pass($x) { echo 'p'; return $x; } }
";

const LOCALS: &str = r"$a = 1; $b = 2; $c = 0; $r = 3; $s = 4; $p = [1, 2]; $q = [3, 4]; $o = null;
$set = function (&$x, $y) { $x = $y % 97; return risky($y + 1); }; $sum = function ($x, $y) { return $x + $x + $y; };
";

const STATE: &str = r#"echo "($a,$b,$c,$d,$r,$s,$p[0],$p[1],$q[0],$q[1])";"#;

pub fn program(seed: u64) -> String {
    let mut generator = Generator { rng: Rng::with_seed(seed), fences: Vec::new(), labels: 0 };
    let depth = [2, 3, 3, 2, 4][seed as usize % 5];
    let (function, main) =
        (generator.fenced(Fence::Body, depth), generator.fenced(Fence::Body, 5 - depth.max(3)));
    format!(
        "<?php namespace P{seed};{PRELUDE}function f($d) {{ {LOCALS}{function}{STATE} }}\n\
         for ($n = 0; $n < 2; $n++) try {{ echo '=', f($n); }} catch (\\Throwable) {{ echo '?'; }}\n\
         {LOCALS}{main}{STATE}"
    )
}

#[derive(Clone, Copy, PartialEq)]
enum Fence {
    Body,
    Loop,
    Finally,
}

struct Generator {
    rng: Rng,
    /// What no `goto` may enter, each with its labels and how many of them are placed.
    fences: Vec<(Fence, Vec<usize>, usize)>,
    labels: usize,
}

impl Generator {
    fn fenced(&mut self, fence: Fence, depth: u32) -> String {
        let first = self.labels;
        self.labels += self.rng.usize(..4).saturating_sub(1);
        self.fences.push((fence, (first..self.labels).collect(), 0));
        let mut code = self.block(depth);
        let (_, labels, placed) = self.fences.pop().unwrap();
        code.extend(labels[placed..].iter().map(|label| format!("L{label}: ")));
        code
    }

    fn block(&mut self, depth: u32) -> String {
        (0..self.rng.u32(1..4) + depth / 2).map(|_| self.label() + &self.statement(depth) + "\n").collect()
    }

    fn label(&mut self) -> String {
        let (_, labels, placed) = self.fences.last_mut().unwrap();
        let Some(label) = labels.get(*placed).filter(|_| self.rng.u32(..4) == 0) else {
            return String::new();
        };
        *placed += 1;
        format!("L{label}: ")
    }

    fn statement(&mut self, depth: u32) -> String {
        const NESTING: &[&str] = &[
            "if (E) { B }",
            "if (E) { B } else { B }",
            "if (E && E) { B } elseif (E || E) { B }",
            "while (tick() && E) { L }",
            "do { L } while (E && tick());",
            "for (V = 0; E, tick() && $c++ < 3; V++) { L }",
            "while (true) { if (!tick()) break; L }",
            "foreach ([E, E] as V) { L }",
            "foreach ($p as V => V) { L }",
            "foreach ($q as &$s) { L }",
            "switch (E) { case 0: L case 1: case 2: L break; default: L }",
            "switch (V) { default: L case E: L case 1: L }",
            r"try { B } catch (\LogicException $e) { B }",
            r"try { B } catch (\Error) { B } catch (\RuntimeException | \LogicException) { B }",
            "try { B } finally { F }",
            "try { B } finally { F }",
            r"try { B } catch (\Exception) { B } finally { F }",
        ];
        const SIMPLE: &[&str] = &[
            "echo E, ' ';",
            "echo V, ' ';",
            "V = E % 97;",
            "V = E % 97;",
            "V++;",
            "E;",
            "E;",
            "if (E) J",
            "if (E) J",
            "J",
            "unset(V);",
            "[V, V] = [V, E % 97];",
            "[V, V] = $p;",
            "$p[E & 1] = E % 97;",
            "$q[E & 1] += E % 5;",
            "$o = E ? new Box : null;",
            "N",
            r#"$t = 'k' . 1; if (E) $t = "k1"; echo "$t-" . 2, V . 'x';"#,
            STATE,
            STATE,
            "R",
        ];
        let is_simple = depth == 0 || self.rng.bool();
        self.one_of(if is_simple { SIMPLE } else { NESTING }, depth.saturating_sub(1), 2)
    }

    fn expression(&mut self, depth: u32) -> String {
        const LEAVES: &[&str] =
            &["V", "V", "V", "V", "0", "1", "2", "5", "V++", "--V", "isset(V)", "$p[0]", "poke()", "$g"];
        const INNER: &[&str] = &[
            "(E + E)",
            "(E - E)",
            "(E < E)",
            "(E == E)",
            "(E && E)",
            "(E || E)",
            "(!E)",
            "(E ? E : E)",
            "(E ?: E)",
            "(V ?? E)",
            "(V ??= E % 97)",
            "(V = E % 97)",
            "(V += E % 5)",
            "($p[E & 1] ?? E)",
            "$p[E & 1]++",
            "(E % E)",
            "risky(E)",
            "$sum(V, E)",
            "$set(V, E)",
            "$set($p[E & 1], E)",
            "$o?->pass(E)",
            "[V, E][0]",
            "match (E) { 0, 1 => E, default => E }",
            "match (V) { E => E, 1, 2, 3, null => E }",
            r"(E ?: throw new \RuntimeException)",
            "(fn () => E)()",
            r"\is_int(V)",
            "is_null(V)",
            "(V === 1)",
            "(2 != V)",
            "(V !== null)",
            "(V > -1)",
            "($o instanceof Box)",
            r"match (true) { \is_null(V) => E, V === 2 => E, default => E }",
            "(include 'tests/flow/included/add.php')",
        ];
        let is_leaf = depth == 0 || self.rng.u32(..3) == 0;
        self.one_of(if is_leaf { LEAVES } else { INNER }, 0, depth.saturating_sub(1))
    }

    fn jump(&mut self) -> String {
        let reachable = || self.fences.iter().rev().take_while(|(fence, ..)| *fence != Fence::Finally);
        let loops = reachable().filter(|(fence, ..)| *fence == Fence::Loop).count();
        let labels: Vec<_> = self
            .fences
            .iter()
            .rev()
            .take(reachable().count() + 1)
            .flat_map(|(_, labels, _)| labels.clone())
            .collect();
        match self.rng.u32(..10) {
            0..3 if loops > 0 => format!("break {};", self.rng.usize(1..=loops)),
            3..5 if loops > 0 => format!("continue {};", self.rng.usize(1..=loops)),
            0..8 if !labels.is_empty() => format!("if (tick()) goto L{};", self.rng.choice(labels).unwrap()),
            _ => self.one_of(&["return E;", r"throw new \LogicException;", "echo risky(E);"], 0, 1),
        }
    }

    /// Each capital letter that stands alone is a hole.
    fn one_of(&mut self, templates: &[&str], depth: u32, expression_depth: u32) -> String {
        const REFERENCES: &[&str] = &[
            "$r = &$s;",
            "$s = &$r;",
            "$r = &$q[1];",
            "$r = &V;",
            "bump($r);",
            "bump(V);",
            "global $g;",
            "$q[0] = &$r;",
            "(function () use (&$r, $a) { $r = ($r + $a) % 97; })();",
            "[&$r, V] = $q;",
            "$r = &${E ? 'a' : 'b'};",
        ];
        const BY_NAME: &[&str] = &[
            "${E ? 'a' : 'r'} = 7;",
            "echo ${E ? 'b' : 'd'}, ' ';",
            "${E ? 'a' : 'c'}++;",
            "unset(${E ? 'a' : 'd'});",
            "$set(${E ? 'a' : 'b'}, E);",
            "${E ? 'p' : 'q'}[0] = 5;",
            "extract(['a' => E % 97, 'c' => 1]);",
            r"\extract(['b' => V]);",
            "require 'tests/flow/included/reset.php';",
            "eval('$c = ($d + 1) % 5;');",
        ];
        let template = self.rng.choice(templates).unwrap();
        let mut code = String::new();
        for (index, character) in template.char_indices() {
            let is_alone = !template[index + 1..].starts_with(char::is_lowercase);
            code += &match character {
                'V' if is_alone => {
                    self.rng.choice(["$a", "$a", "$b", "$b", "$c", "$d", "$r", "$s"]).unwrap().into()
                }
                'E' if is_alone => self.expression(expression_depth),
                'B' if is_alone => self.block(depth),
                'L' if is_alone => self.fenced(Fence::Loop, depth),
                'F' if is_alone => self.fenced(Fence::Finally, depth),
                'J' if is_alone => self.jump(),
                'R' if is_alone => self.one_of(REFERENCES, 0, 1),
                'N' if is_alone => self.one_of(BY_NAME, 0, 1),
                _ => character.to_string(),
            };
        }
        code
    }
}
