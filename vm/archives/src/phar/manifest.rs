//! The table of contents of a file in the phar format. It follows the stub, and the entries' data follow it.

pub const SIGNED: u32 = 0x10000;
const LARGEST: u32 = 100 << 20;
const SMALLEST_HEADER: u32 = 18;
const SMALLEST_ENTRY: usize = 29;

#[derive(Debug, PartialEq)]
pub struct Listed<'a> {
    /// A directory's ends with a slash.
    pub name: &'a [u8],
    pub size: u32,
    pub time: u32,
    pub packed_size: u32,
    pub crc: u32,
    /// Permissions and compression.
    pub flags: u32,
    pub metadata: &'a [u8],
}

#[derive(Debug, PartialEq)]
pub struct Manifest<'a> {
    /// A digit in each of the three high nibbles.
    pub version: u16,
    pub flags: u32,
    pub alias: &'a [u8],
    pub metadata: &'a [u8],
    pub entries: Vec<Listed<'a>>,
}

fn number(bytes: &mut &[u8]) -> Option<u32> {
    Some(u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?))
}

fn counted<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    number(bytes).and_then(|len| bytes.split_off(..len as usize))
}

/// The length of the manifest, from the four bytes before it.
pub fn length(mut prefix: &[u8]) -> Result<u32, &'static str> {
    match number(&mut prefix).ok_or("truncated manifest at manifest length")? {
        ..SMALLEST_HEADER => Err("truncated manifest header"),
        len @ ..=LARGEST => Ok(len),
        _ => Err("manifest cannot be larger than 100 MB"),
    }
}

impl<'a> Listed<'a> {
    fn parse(bytes: &mut &'a [u8]) -> Option<Self> {
        let name = counted(bytes)?;
        let [size, time, packed_size, crc, flags] = [(); 5].map(|()| number(bytes));
        let metadata = counted(bytes)?;
        Some(Self { name, size: size?, time: time?, packed_size: packed_size?, crc: crc?, flags: flags?, metadata })
    }
}

impl<'a> Manifest<'a> {
    pub fn parse(mut bytes: &'a [u8]) -> Result<Self, &'static str> {
        let rest = &mut bytes;
        let mut header = || Some((number(rest)? as usize, rest.split_off(..2)?, number(rest)?, counted(rest)?));
        let (count, version, flags, alias) = header().ok_or("truncated manifest header")?;
        let metadata = counted(rest).ok_or("trying to read past manifest end")?;
        if count > rest.len() / SMALLEST_ENTRY {
            return Err("too many manifest entries for size of manifest");
        }
        let entries =
            (0..count).map(|_| Listed::parse(rest)).collect::<Option<Vec<_>>>().ok_or("truncated manifest entry")?;
        if entries.iter().any(|entry| entry.name.is_empty()) {
            return Err("zero-length filename encountered");
        }
        Ok(Self { version: u16::from_be_bytes([version[0], version[1]]), flags, alias, metadata, entries })
    }

    /// Without the length that stands before it.
    pub fn encode(&self) -> Vec<u8> {
        let counted = |text: &[u8]| [&(text.len() as u32).to_le_bytes(), text].concat();
        let mut bytes = (self.entries.len() as u32).to_le_bytes().to_vec();
        bytes.extend(self.version.to_be_bytes().into_iter().chain(self.flags.to_le_bytes()));
        bytes.extend([self.alias, self.metadata].into_iter().flat_map(counted));
        for entry in &self.entries {
            bytes.extend(counted(entry.name));
            bytes.extend(
                [entry.size, entry.time, entry.packed_size, entry.crc, entry.flags]
                    .into_iter()
                    .flat_map(u32::to_le_bytes),
            );
            bytes.extend(counted(entry.metadata));
        }
        bytes
    }
}
