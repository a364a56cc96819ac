use std::io::{copy, stdin, stdout, Result};

fn main() -> Result<()> {
    copy(&mut snap::read::FrameDecoder::new(stdin()), &mut stdout()).map(drop)
}
