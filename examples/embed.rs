//! Prices orders with a rule that is written in PHP, and that asks Rust for tax rates.
//!
//!     cargo run --example embed

use std::time::Duration;

use minivm::{Error, Options, Value, Vm};

const RULE: &str = r#"
    function price(string $country, array $cents): int {
        $net = array_sum($cents) * (count($cents) >= 3 ? 0.9 : 1);
        echo count($cents), " items for $country\n";
        return (int) round($net * (1 + tax_rate($country)));
    }
"#;

fn main() -> Result<(), Error> {
    let mut vm = Vm::new(Options::new().memory_limit(16 << 20).time_limit(Duration::from_secs(1)))?;
    vm.define_function("tax_rate", |arguments| match arguments {
        [Value::String(country)] if country == b"DE" => Ok(0.19.into()),
        _ => Err("no tax rate is known there".into()),
    })?;
    vm.run(RULE)?;

    for country in ["DE", "XX"] {
        let cents = [1200, 350, 999].map(Value::from).into_iter().collect();
        let price = vm.call("price", [country.into(), cents]);
        print!("{}", String::from_utf8_lossy(&vm.take_output()));
        match price {
            Ok(price) => println!("  {price:?}"),
            Err(error) => println!("  {error}"),
        }
    }
    Ok(())
}
