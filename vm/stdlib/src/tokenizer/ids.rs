//! PHP's number and name for each kind of token.

use minivm_lang::lexer::TokenKind;

use crate::prelude::*;

macro_rules! ids {
    ($($name:ident $id:literal $($kind:ident)|+,)*) => {
        constants! { $($name = $id,)* }

        const NAMES: &[&str] = &[$(stringify!($name)),*];

        /// None for a token of one character, which is its own number.
        #[inline]
        pub fn id_of(kind: TokenKind) -> Option<i64> {
            match kind {
                $($(TokenKind::$kind)|+ => Some($name),)*
                _ => None,
            }
        }
    };
}

ids! {
    T_LNUMBER 260 Integer, T_DNUMBER 261 Float | HugeInteger, T_STRING 262 Identifier,
    T_NAME_FULLY_QUALIFIED 263 FullyQualifiedName, T_NAME_RELATIVE 264 RelativeName, T_NAME_QUALIFIED 265 QualifiedName,
    T_VARIABLE 266 Variable, T_INLINE_HTML 267 InlineHtml, T_ENCAPSED_AND_WHITESPACE 268 StringContent,
    T_CONSTANT_ENCAPSED_STRING 269 QuotedString, T_STRING_VARNAME 270 VariableName, T_NUM_STRING 271 OffsetNumber,
    T_INCLUDE 272 Include, T_INCLUDE_ONCE 273 IncludeOnce, T_EVAL 274 Eval, T_REQUIRE 275 Require,
    T_REQUIRE_ONCE 276 RequireOnce, T_LOGICAL_OR 277 Or, T_LOGICAL_XOR 278 Xor, T_LOGICAL_AND 279 And,
    T_PRINT 280 Print, T_YIELD 281 Yield, T_YIELD_FROM 282 YieldFrom, T_INSTANCEOF 283 InstanceOf, T_NEW 284 New,
    T_CLONE 285 Clone, T_EXIT 286 Exit, T_IF 287 If, T_ELSEIF 288 ElseIf, T_ELSE 289 Else, T_ENDIF 290 EndIf,
    T_ECHO 291 Echo, T_DO 292 Do, T_WHILE 293 While, T_ENDWHILE 294 EndWhile, T_FOR 295 For, T_ENDFOR 296 EndFor,
    T_FOREACH 297 Foreach, T_ENDFOREACH 298 EndForeach, T_DECLARE 299 Declare, T_ENDDECLARE 300 EndDeclare, T_AS 301 As,
    T_SWITCH 302 Switch, T_ENDSWITCH 303 EndSwitch, T_CASE 304 Case, T_DEFAULT 305 Default, T_MATCH 306 Match,
    T_BREAK 307 Break, T_CONTINUE 308 Continue, T_GOTO 309 Goto, T_FUNCTION 310 Function, T_FN 311 Fn,
    T_CONST 312 Const, T_RETURN 313 Return, T_TRY 314 Try, T_CATCH 315 Catch, T_FINALLY 316 Finally, T_THROW 317 Throw,
    T_USE 318 Use, T_INSTEADOF 319 InsteadOf, T_GLOBAL 320 Global, T_STATIC 321 Static, T_ABSTRACT 322 Abstract,
    T_FINAL 323 Final, T_PRIVATE 324 Private, T_PROTECTED 325 Protected, T_PUBLIC 326 Public,
    T_PRIVATE_SET 327 PrivateSet, T_PROTECTED_SET 328 ProtectedSet, T_PUBLIC_SET 329 PublicSet, T_READONLY 330 Readonly,
    T_VAR 331 Var, T_UNSET 332 Unset, T_ISSET 333 Isset, T_EMPTY 334 Empty, T_HALT_COMPILER 335 HaltCompiler,
    T_CLASS 336 Class, T_TRAIT 337 Trait, T_INTERFACE 338 Interface, T_ENUM 339 Enum, T_EXTENDS 340 Extends,
    T_IMPLEMENTS 341 Implements, T_NAMESPACE 342 Namespace, T_LIST 343 List, T_ARRAY 344 Array, T_CALLABLE 345 Callable,
    T_LINE 346 MagicLine, T_FILE 347 MagicFile, T_DIR 348 MagicDir, T_CLASS_C 349 MagicClass, T_TRAIT_C 350 MagicTrait,
    T_METHOD_C 351 MagicMethod, T_FUNC_C 352 MagicFunction, T_PROPERTY_C 353 MagicProperty, T_NS_C 354 MagicNamespace,
    T_ATTRIBUTE 355 AttributeStart, T_PLUS_EQUAL 356 PlusAssign, T_MINUS_EQUAL 357 MinusAssign,
    T_MUL_EQUAL 358 StarAssign, T_DIV_EQUAL 359 SlashAssign, T_CONCAT_EQUAL 360 DotAssign,
    T_MOD_EQUAL 361 PercentAssign, T_AND_EQUAL 362 AmpersandAssign, T_OR_EQUAL 363 BarAssign,
    T_XOR_EQUAL 364 CaretAssign, T_SL_EQUAL 365 ShiftLeftAssign, T_SR_EQUAL 366 ShiftRightAssign,
    T_COALESCE_EQUAL 367 CoalesceAssign, T_BOOLEAN_OR 368 BooleanOr, T_BOOLEAN_AND 369 BooleanAnd, T_IS_EQUAL 370 Equal,
    T_IS_NOT_EQUAL 371 NotEqual, T_IS_IDENTICAL 372 Identical, T_IS_NOT_IDENTICAL 373 NotIdentical,
    T_IS_SMALLER_OR_EQUAL 374 LessOrEqual, T_IS_GREATER_OR_EQUAL 375 GreaterOrEqual, T_SPACESHIP 376 Spaceship,
    T_SL 377 ShiftLeft, T_SR 378 ShiftRight, T_INC 379 Increment, T_DEC 380 Decrement, T_INT_CAST 381 IntCast,
    T_DOUBLE_CAST 382 FloatCast, T_STRING_CAST 383 StringCast, T_ARRAY_CAST 384 ArrayCast, T_OBJECT_CAST 385 ObjectCast,
    T_BOOL_CAST 386 BoolCast, T_UNSET_CAST 387 UnsetCast, T_VOID_CAST 388 VoidCast, T_OBJECT_OPERATOR 389 Arrow,
    T_NULLSAFE_OBJECT_OPERATOR 390 NullsafeArrow, T_DOUBLE_ARROW 391 DoubleArrow, T_COMMENT 392 Comment,
    T_DOC_COMMENT 393 DocComment, T_OPEN_TAG 394 OpenTag, T_OPEN_TAG_WITH_ECHO 395 OpenTagWithEcho,
    T_CLOSE_TAG 396 CloseTag, T_WHITESPACE 397 Whitespace, T_START_HEREDOC 398 HeredocStart,
    T_END_HEREDOC 399 HeredocEnd, T_DOLLAR_OPEN_CURLY_BRACES 400 DollarBrace, T_CURLY_OPEN 401 BraceDollar,
    T_DOUBLE_COLON 402 DoubleColon, T_NS_SEPARATOR 403 Backslash, T_ELLIPSIS 404 Ellipsis, T_COALESCE 405 Coalesce,
    T_POW 406 Power, T_POW_EQUAL 407 PowerAssign, T_PIPE 408 Pipe,
    T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG 409 ReferenceAmpersand,
    T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG 410 Ampersand, T_BAD_CHARACTER 411 BadCharacter,
}

pub fn name_of(id: i64) -> Option<&'static str> {
    NAMES.get(usize::try_from(id.checked_sub(T_LNUMBER)?).ok()?).copied()
}
