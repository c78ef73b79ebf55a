//! Whose code a file is.

use minivm_lang::lexer::{Lexer, StartMode, TokenKind};
use minivm_lang::source;

/// Where a system's packages put PHP code.
const INSTALLED: [&str; 6] =
    ["/usr/share/", "/usr/lib/", "/usr/bin/", "/usr/local/share/", "/usr/local/lib/", "/usr/local/bin/"];
/// A namespace comes before all but a `declare`.
const TOKENS_BEFORE_NAMESPACE: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Package {
    pub name: String,
    /// Whether it is the user's, and no dependency.
    pub is_own: bool,
}

impl Package {
    /// It is named as by Composer, or else for its outermost namespace, or else for its folder or file.
    pub fn of(path: &str, text: &[u8], mode: StartMode) -> Self {
        let path = evaluator(path);
        if let Some((_, inside)) = path.rsplit_once("/vendor/") {
            let folders: Vec<_> =
                inside.rsplit_once('/').into_iter().flat_map(|(folders, _)| folders.split('/')).collect();
            let name =
                if let [vendor, name, ..] = folders[..] { format!("{vendor}/{name}") } else { "composer".into() };
            return Self { name, is_own: false };
        }
        let is_own = !path.starts_with("phar://") && !INSTALLED.iter().any(|folder| path.starts_with(folder));
        let installed = path.split_once("/share/php/").and_then(|(_, inside)| inside.split('/').next());
        let unnamed = if is_own { "your code" } else { installed.or(path.rsplit('/').next()).unwrap_or(path) };
        Self { name: outermost_namespace(text, mode).unwrap_or(unnamed).into(), is_own }
    }
}

/// The file, or the one that evaluated the code of this name.
fn evaluator(name: &str) -> &str {
    name.split_once(") : eval()'d code").and_then(|(call, _)| call.rsplit_once('(')).map_or(name, |(file, _)| file)
}

fn outermost_namespace(text: &[u8], mode: StartMode) -> Option<&str> {
    let mut lexer = Lexer::new(text, source::skip_preamble(text, mode).ok()?, mode).ok()?;
    let tokens = std::iter::repeat_with(|| lexer.next_token()).take(TOKENS_BEFORE_NAMESPACE);
    let mut after = tokens.skip_while(|token| token.kind != TokenKind::Namespace).take(3);
    let name = after.find(|token| matches!(token.kind, TokenKind::Identifier | TokenKind::QualifiedName))?;
    str::from_utf8(name.text(text)).ok()?.split('\\').next()
}

#[test]
fn files_belong_to_composers_packages_or_else_to_namespaces() {
    let namespaced = "<?php /* namespace No; */ declare(strict_types=1);\r\nNameSpace Shop\\Cart;";
    let cases = [
        ("/app/vendor/twig/twig/src/Lexer.php", namespaced, "twig/twig", false),
        ("/app/vendor/twig/twig/src/Environment.php(3) : eval()'d code", "", "twig/twig", false),
        ("/app/vendor/composer/ClassLoader.php", "", "composer", false),
        ("/app/vendor/autoload.php", "", "composer", false),
        ("phar:///app/tool.phar/src/Cart.php", namespaced, "Shop", false),
        ("/usr/share/php/Twig/autoload.php", "<?php echo 1;", "Twig", false),
        ("/usr/bin/phpcs", "<?php echo 1;", "phpcs", false),
        ("/usr/src/app/Cart.php", namespaced, "Shop", true),
        ("/app/vendors.php", "<?php echo 1;", "your code", true),
    ];
    for (path, text, name, is_own) in cases {
        assert_eq!(
            Package::of(path, text.as_bytes(), StartMode::Html),
            Package { name: name.into(), is_own },
            "{path}"
        );
    }
}
