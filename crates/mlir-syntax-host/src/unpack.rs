//! Reads a file that is compressed with gzip, xz or zstd. Its first bytes tell which, so a pipe works too.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use flate2::bufread::MultiGzDecoder;
use lzma_rust2::XzReader;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

/// A stream, as it was before it was compressed.
pub struct Unpacked {
    /// `gzip`, `xz` or `zstd`, or `None` if it was not compressed.
    pub format: Option<&'static str>,
    reader: Box<dyn Read>,
}

impl Unpacked {
    /// An archive states how much memory its decoder needs. Reading fails if that is over `memory_limit`.
    pub fn new(mut source: impl Read + 'static, memory_limit: u64) -> io::Result<Self> {
        let mut start = Vec::new();
        source.by_ref().take(6).read_to_end(&mut start)?;
        let source = Cursor::new(start.clone()).chain(source);
        let (format, reader): (_, Box<dyn Read>) = match start[..] {
            [0x1F, 0x8B, ..] => (Some("gzip"), Box::new(MultiGzDecoder::new(BufReader::new(source)))),
            [0xFD, b'7', b'z', b'X', b'Z', 0] => {
                let kilobytes = (memory_limit >> 10).try_into().unwrap_or(u32::MAX);
                (Some("xz"), Box::new(XzReader::new_mem_limit(BufReader::new(source), true, kilobytes)))
            }
            [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => {
                let mut decoder = FrameDecoder::new();
                decoder.set_max_window_size(memory_limit);
                (Some("zstd"), Box::new(Frames { source: BufReader::new(source), decoder }))
            }
            _ => (None, Box::new(source)),
        };
        Ok(Self { format, reader })
    }
}

impl Read for Unpacked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.reader.read(buffer).map_err(|error| match self.format {
            Some(format) => io::Error::new(error.kind(), format!("cannot unpack it as {format}: {error}")),
            None => error,
        })
    }
}

/// All the frames of a zstd stream. The library's own reader stops after the first.
struct Frames<R> {
    source: R,
    decoder: FrameDecoder,
}

impl<R: BufRead> Read for Frames<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoder.can_collect() == 0 {
            if !self.decoder.is_finished() {
                let decoded = self.decoder.decode_blocks(&mut self.source, BlockDecodingStrategy::UptoBlocks(1));
                decoded.map_err(io::Error::other)?;
                continue;
            }
            if self
                .decoder
                .get_checksum_from_data()
                .is_some_and(|sum| Some(sum) != self.decoder.get_calculated_checksum())
            {
                return Err(io::Error::other("the checksum is wrong"));
            }
            if self.source.fill_buf()?.is_empty() {
                return Ok(0);
            }
            match self.decoder.reset(&mut self.source) {
                Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame { length, .. })) => {
                    io::copy(&mut self.source.by_ref().take(length.into()), &mut io::sink())?;
                }
                started => started.map_err(io::Error::other)?,
            }
        }
        self.decoder.read(buffer)
    }
}

#[test]
fn each_format_is_read_to_its_last_part_and_within_the_limit() {
    // `x.a` and a line break, as each format's own library packs them.
    let gzip = b"\x1F\x8B\x08\x00\x00\x00\x00\x00\x02\x03\xAB\xD0\x4B\xE4\x02\x00\x7D\x8F\x2F\x21\x04\x00\x00\x00";
    let xz = b"\xFD\x37\x7A\x58\x5A\x00\x00\x04\xE6\xD6\xB4\x46\x02\x00\x21\x01\x16\x00\x00\x00\x74\x2F\xE5\xA3\
            \x01\x00\x03\x78\x2E\x61\x0A\x00\xF7\x5B\x02\x95\x80\x47\xB5\x2B\x00\x01\x1C\x04\x6F\x2C\x9C\xC1\
            \x1F\xB6\xF3\x7D\x01\x00\x00\x00\x00\x04\x59\x5A";
    let zstd = b"\x28\xB5\x2F\xFD\x04\x58\x21\x00\x00\x78\x2E\x61\x0A\x89\xDF\xBB\x14";
    let read = |bytes: Vec<u8>, limit| io::read_to_string(Unpacked::new(Cursor::new(bytes), limit)?);
    for packed in [&gzip[..], xz, zstd] {
        assert_eq!(read(packed.repeat(2), 1 << 30).unwrap(), "x.a\nx.a\n");
        assert!(read(packed[..packed.len() - 6].into(), 1 << 30).unwrap_err().to_string().starts_with("cannot unpack"));
    }
    assert!(read(xz.into(), 1 << 10).is_err() && read(zstd.into(), 1 << 10).is_err());
    assert_eq!(read("x".into(), 0).unwrap(), "x");
}
