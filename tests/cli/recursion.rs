//! Scripts that recurse without end through the engine, or build chains too deep to free by recursion.

use crate::common::{MODES, minivm};

#[test]
fn endless_recursion_through_the_engine_is_an_error() {
    for code in [
        "class A { function __get($name) { return new A()->$name; } } new A()->a;",
        "class A { function __set($name, $value) { $a = new A; $a->$name = 1; } } new A()->__set('a', 1);",
        "class A { function __call($name, $arguments) { return $this->$name(); } } new A()->a();",
        "class A { function __toString() { return \"$this\"; } } echo new A;",
        "class A { function __clone() { clone $this; } } clone new A;",
        "class A { function __destruct() { new A; } } new A;",
        "class A { function __serialize() { return [new A]; } } serialize(new A);",
        "class A { public $a { get => new A()->a; } } new A()->a;",
        "class A { public $a { get => new A; } } json_encode(new A, depth: 1 << 30);",
        "class A implements Countable { function count(): int { return count($this); } } count(new A);",
        "function g() { yield from g(); } foreach (g() as $value);",
        "function g() { foreach (g() as $value) yield $value; } foreach (g() as $value);",
        "function f() { $a = [2, 1]; usort($a, 'f'); } f();",
        "function f() { array_map('f', [1]); } new Fiber('f')->start();",
        "function f() { new Fiber('f')->start(); } f();",
        "function f() { eval('f();'); } f();",
        "function f() { set_error_handler('f'); echo $undefined; } f();",
        "spl_autoload_register(fn($name) => class_exists('A' . (substr($name, 1) + 1))); new A1;",
    ] {
        for mode in MODES {
            let outcome = minivm([mode, "-d", "memory_limit=32M", "-r", code]);
            let message = outcome.exits_with(255).lines().nth(1).unwrap_or_default();
            let names_cause = ["Maximum call stack size", "Allowed memory"].iter().any(|cause| message.contains(cause));
            assert!(names_cause, "{mode} {code}: {message}");
        }
    }
}

#[test]
fn a_long_chain_is_freed_without_recursion() {
    let declarations = "class Link { function __construct(public $next) {} }
        class Mortal extends Link { function __destruct() {} }
        function started($next) { $run = (function ($next) { yield; })($next); $run->key(); return $run; }";
    for (link, count) in [
        ("new Link($chain)", 1_000_000),
        ("new Mortal($chain)", 100_000),
        ("fn() => $chain", 100_000),
        ("started($chain)", 100_000),
        ("new ArrayObject([$chain])", 100_000),
    ] {
        let code = format!(
            "{declarations} $chain = new stdClass; $end = WeakReference::create($chain);
             for ($i = 0; $i < {count}; $i++) $chain = {link};
             $chain = null; var_dump($end->get());"
        );
        for mode in MODES {
            assert_eq!(minivm([mode, "-r", &code]).printed(), "NULL\n", "{mode} {link}");
        }
    }
}
