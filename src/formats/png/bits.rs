//! Bits in deflate's order, the first lowest.

#[derive(Clone, Copy, Default)]
pub struct Code {
    pub bits: u64,
    pub length: u32,
}

impl Code {
    /// With the bits that are waiting, it must fit in a word.
    pub const LONGEST: u32 = 56;

    #[inline(always)]
    pub fn then(self, next: Self) -> Self {
        Self { bits: self.bits | next.bits << self.length, length: self.length + next.length }
    }
}

pub struct Bits<'a> {
    out: &'a mut [u8],
    /// How many bits have been put.
    count: usize,
    /// Those of them that do not fill a byte.
    waiting: u64,
}

impl<'a> Bits<'a> {
    /// `out` has eight bytes to spare.
    pub fn new(out: &'a mut [u8]) -> Self {
        Self { out, count: 0, waiting: 0 }
    }

    #[inline(always)]
    pub fn put(&mut self, code: Code) {
        let (at, bits) = (self.count / 8, self.waiting | code.bits << (self.count % 8));
        self.out[at..at + 8].copy_from_slice(&bits.to_le_bytes());
        self.count += code.length as usize;
        self.waiting = bits >> (8 * (self.count / 8 - at));
    }

    /// In bytes.
    pub fn length(&self) -> usize {
        self.count.div_ceil(8)
    }
}
