//! The kinds of token, with the patterns that find them in code and the words that messages use for them.

use logos::Logos;

/// Declares each token once. `symbols` and `keywords` are spelled one way in messages; `others` bring a description.
macro_rules! tokens {
    (
        symbols { $($symbol:ident $spelling:tt,)* }
        keywords { $($keyword:ident $word:tt,)* }
        others { $($(#[$attribute:meta])* $other:ident $description:tt,)* }
    ) => {
        #[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
        #[logos(utf8 = false)]
        #[logos(subpattern label = br"[a-zA-Z_\x80-\xff][a-zA-Z0-9_\x80-\xff]*")]
        #[logos(subpattern digits = br"[0-9]+(_[0-9]+)*")]
        pub enum TokenKind {
            $(#[token($spelling)] $symbol,)*
            $($keyword,)*
            $($(#[$attribute])* $other,)*
        }

        impl TokenKind {
            /// How a syntax error names the token: its spelling in quotes, or a description.
            pub fn description(self) -> &'static str {
                match self {
                    $(Self::$symbol => concat!("\"", $spelling, "\""),)*
                    $(Self::$keyword => concat!("\"", $word, "\""),)*
                    $(Self::$other => $description,)*
                }
            }

            pub fn is_keyword(self) -> bool {
                matches!(self, $(Self::$keyword)|*)
            }

            /// Looks a word up, in any case.
            pub(super) fn keyword(word: &[u8]) -> Option<Self> {
                const LONGEST: usize = "__halt_compiler".len();
                /// Packs a word into an integer. Clearing bit 5 folds the case, and confuses no two label bytes
                /// of which one occurs in a keyword.
                const fn key(word: &[u8]) -> u128 {
                    let (mut key, mut index) = (0, 0);
                    while index < word.len() {
                        key = key << 8 | (word[index] & !0x20) as u128;
                        index += 1;
                    }
                    key
                }
                #[allow(non_upper_case_globals)]
                impl Keys {
                    $(const $keyword: u128 = key($word.as_bytes());)*
                    const Die: u128 = key(b"die");
                }
                struct Keys;

                if word.len() > LONGEST {
                    return None;
                }
                match key(word) {
                    $(Keys::$keyword => Some(Self::$keyword),)*
                    Keys::Die => Some(Self::Exit),
                    _ => None,
                }
            }
        }
    };
}

tokens! {
    symbols {
        LeftParen "(", RightParen ")", LeftBracket "[", RightBracket "]", LeftBrace "{", RightBrace "}",
        Semicolon ";", Comma ",", Colon ":", DoubleColon "::", Question "?", Dollar "$", Backslash "\\", Backtick "`",
        Arrow "->", NullsafeArrow "?->", DoubleArrow "=>", Ellipsis "...", AttributeStart "#[",
        Plus "+", Minus "-", Star "*", Slash "/", Percent "%", Power "**", Dot ".", ShiftLeft "<<", ShiftRight ">>",
        Ampersand "&", Bar "|", Caret "^", Tilde "~", Bang "!", At "@", Increment "++", Decrement "--",
        BooleanAnd "&&", BooleanOr "||", Coalesce "??", Pipe "|>",
        Equal "==", Identical "===", NotIdentical "!==", Spaceship "<=>",
        Less "<", LessOrEqual "<=", Greater ">", GreaterOrEqual ">=",
        Assign "=", PlusAssign "+=", MinusAssign "-=", StarAssign "*=", SlashAssign "/=", PercentAssign "%=",
        PowerAssign "**=", DotAssign ".=", ShiftLeftAssign "<<=", ShiftRightAssign ">>=",
        AmpersandAssign "&=", BarAssign "|=", CaretAssign "^=", CoalesceAssign "??=",
    }
    keywords {
        Abstract "abstract", And "and", Array "array", As "as", Break "break", Callable "callable", Case "case",
        Catch "catch", Class "class", Clone "clone", Const "const", Continue "continue", Declare "declare",
        Default "default", Do "do", Echo "echo", Else "else", ElseIf "elseif", Empty "empty",
        EndDeclare "enddeclare", EndFor "endfor", EndForeach "endforeach", EndIf "endif", EndSwitch "endswitch",
        EndWhile "endwhile", Enum "enum", Eval "eval", Exit "exit", Extends "extends", Final "final",
        Finally "finally", Fn "fn", For "for", Foreach "foreach", Function "function", Global "global", Goto "goto",
        HaltCompiler "__halt_compiler", If "if", Implements "implements", Include "include",
        IncludeOnce "include_once", InstanceOf "instanceof", InsteadOf "insteadof", Interface "interface",
        Isset "isset", List "list", Match "match", Namespace "namespace", New "new", Or "or", Print "print",
        Private "private", Protected "protected", Public "public", Readonly "readonly", Require "require",
        RequireOnce "require_once", Return "return", Static "static", Switch "switch", Throw "throw", Trait "trait",
        Try "try", Unset "unset", Use "use", Var "var", While "while", Xor "xor", Yield "yield",
        MagicClass "__CLASS__", MagicDir "__DIR__", MagicFile "__FILE__", MagicFunction "__FUNCTION__",
        MagicLine "__LINE__", MagicMethod "__METHOD__", MagicNamespace "__NAMESPACE__",
        MagicProperty "__PROPERTY__", MagicTrait "__TRAIT__",
    }
    others {
        #[token("!=")]
        #[token("<>")]
        NotEqual "\"!=\"",
        /// An `&` before a variable or `...`, which cannot be part of an intersection type.
        ReferenceAmpersand "\"&\"",
        YieldFrom "\"yield from\"",
        PublicSet "\"public(set)\"",
        ProtectedSet "\"protected(set)\"",
        PrivateSet "\"private(set)\"",
        IntCast "\"(int)\"",
        FloatCast "\"(float)\"",
        StringCast "\"(string)\"",
        BoolCast "\"(bool)\"",
        ArrayCast "\"(array)\"",
        ObjectCast "\"(object)\"",
        UnsetCast "\"(unset)\"",
        VoidCast "\"(void)\"",

        #[regex(br"(?&label)")]
        Identifier "identifier",
        #[regex(br"(?&label)(\\(?&label))+")]
        QualifiedName "namespaced name",
        #[regex(br"(\\(?&label))+")]
        FullyQualifiedName "fully qualified name",
        RelativeName "namespace-relative name",
        #[regex(br"\$(?&label)")]
        Variable "variable",
        #[regex(br"(?&digits)|0[xX][0-9a-fA-F]+(_[0-9a-fA-F]+)*|0[bB][01]+(_[01]+)*|0[oO][0-7]+(_[0-7]+)*")]
        Integer "integer",
        #[regex(br"((?&digits)\.(?&digits)?|\.(?&digits))([eE][+-]?(?&digits))?|(?&digits)[eE][+-]?(?&digits)")]
        Float "floating-point number",
        /// Written as an integer, but too large for one.
        HugeInteger "floating-point number",

        /// A whole string without variables. The pattern, like those of comments, finds only the start.
        #[regex(br"[bB]?'")]
        QuotedString "quoted string",
        /// Either end of a string with variables.
        #[regex(br#"[bB]?""#)]
        DoubleQuote "double-quote mark",
        #[regex(br#"[bB]?<<<[ \t]*((?&label)|'(?&label)'|"(?&label)")(\r\n|\r|\n)"#)]
        HeredocStart "heredoc start",
        /// The closing label with its indentation.
        HeredocEnd "heredoc end",
        /// Text between variables, not yet decoded. In a heredoc the last one includes the final newline.
        StringContent "string content",
        DollarBrace "\"${\"",
        /// The brace of `{$`.
        BraceDollar "\"{$\"",
        /// The `a` of `"${a}"`.
        VariableName "variable name",
        /// The `0` of `"$a[0]"`.
        OffsetNumber "number",

        InlineHtml "T_INLINE_HTML",
        OpenTag "open tag",
        OpenTagWithEcho "\"<?=\"",
        #[regex(br"\?>(\r\n|\r|\n)?")]
        CloseTag "\"?>\"",
        #[regex(br"[ \t\r\n]+")]
        Whitespace "whitespace",
        #[regex(br"#|//|/\*")]
        Comment "comment",
        DocComment "doc comment",
        BadCharacter "character",
        /// The lexer has failed, and holds the reason.
        Invalid "invalid token",
        End "end of file",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub start: u32,
    pub end: u32,
    pub line: u32,
    /// The line that PHP considers current once it has read the token. Syntax errors are reported there.
    pub end_line: u32,
}

impl Token {
    pub fn text(self, source: &[u8]) -> &[u8] {
        &source[self.start as usize..self.end as usize]
    }
}
