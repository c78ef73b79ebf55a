//! The names of image formats. Nothing here reads an image.

use crate::prelude::*;

const UNKNOWN: &str = "application/octet-stream";
const FLASH: &str = "application/x-shockwave-flash";

/// Lists the formats as constants, and their extensions and media types as `describe`.
macro_rules! formats {
    ($($name:ident $number:literal $extension:literal $media:expr,)*) => {
        register!(Constants(&[
            $((concat!("IMAGETYPE_", stringify!($name)), Constant::Int($number)),)*
            ("IMAGETYPE_JPEG2000", Constant::Int(9)),
            ("IMAGETYPE_UNKNOWN", Constant::Int(0)),
            ("IMAGETYPE_COUNT", Constant::Int(22)),
        ]));

        fn describe(format: i64) -> Option<(&'static str, &'static str)> {
            match format {
                $($number => Some(($extension, $media)),)*
                _ => None,
            }
        }
    };
}

formats! {
    GIF 1 ".gif" "image/gif", JPEG 2 ".jpeg" "image/jpeg", PNG 3 ".png" "image/png", SWF 4 ".swf" FLASH,
    PSD 5 ".psd" "image/psd", BMP 6 ".bmp" "image/bmp", TIFF_II 7 ".tiff" "image/tiff", TIFF_MM 8 ".tiff" "image/tiff",
    JPC 9 ".jpc" UNKNOWN, JP2 10 ".jp2" "image/jp2", JPX 11 ".jpx" UNKNOWN, JB2 12 ".jb2" UNKNOWN, SWC 13 ".swf" FLASH,
    IFF 14 ".iff" "image/iff", WBMP 15 ".bmp" "image/vnd.wap.wbmp", XBM 16 ".xbm" "image/xbm",
    ICO 17 ".ico" "image/vnd.microsoft.icon", WEBP 18 ".webp" "image/webp", AVIF 19 ".avif" "image/avif",
    HEIF 20 ".heif" "image/heif", SVG 21 ".svg" "image/svg+xml",
}

#[builtin(no_side_effects)]
fn image_type_to_mime_type(image_type: i64) -> &'static str {
    describe(image_type).map_or(UNKNOWN, |(_, media)| media)
}

#[builtin(no_side_effects)]
fn image_type_to_extension(image_type: i64, #[default(true)] include_dot: bool) -> OrFalse<&'static str> {
    OrFalse(describe(image_type).map(|(extension, _)| &extension[usize::from(!include_dot)..]))
}
