//! One deflate block, coded straight from runs of bytes. Its only matches repeat the byte before.

use super::huffman::{self, Code};

const END_OF_BLOCK: usize = 256;
const SHORTEST_MATCH: u32 = 3;
const LONGEST_MATCH: u32 = 258;

/// A token is a byte, the end of the block, or this plus a match's length.
const MATCH: u16 = 256;
const TOKENS: usize = (MATCH as u32 + LONGEST_MATCH + 1) as usize;

#[derive(Default)]
pub struct RunCoder {
    tokens: Vec<u16>,
    last: Option<u8>,
    /// Repeats of `last` that are not yet among the tokens.
    repeats: u32,
}

impl RunCoder {
    pub fn with_capacity(tokens: usize) -> Self {
        Self { tokens: Vec::with_capacity(tokens), ..Self::default() }
    }

    /// `count` is at least 1.
    #[inline]
    pub fn add_run(&mut self, byte: u8, count: u32) {
        if self.last == Some(byte) {
            self.repeats += count;
        } else {
            self.add_bytes([byte]);
            self.repeats = count - 1;
        }
    }

    #[inline]
    pub fn add_bytes<const N: usize>(&mut self, bytes: [u8; N]) {
        if self.repeats > 0 {
            self.add_repeats();
        }
        self.tokens.extend_from_slice(&bytes.map(u16::from));
        self.last = bytes.last().copied();
    }

    /// The same as adding `bytes` and a run of `zeros`, but with no test that depends on them in the usual case.
    #[inline]
    pub fn add_bytes_and_zeros<const N: usize>(&mut self, bytes: [u8; N], zeros: u32) {
        self.add_bytes(bytes);
        if (zeros > LONGEST_MATCH) | (zeros.wrapping_sub(1) < SHORTEST_MATCH) {
            return self.add_run(0, zeros);
        }
        let needs_a_zero = self.last != Some(0);
        let repeat = MATCH + zeros as u16 - u16::from(needs_a_zero);
        let length = self.tokens.len() + usize::from(zeros > 0) * (1 + usize::from(needs_a_zero));
        self.tokens.extend_from_slice(&[repeat * u16::from(!needs_a_zero), repeat]);
        self.tokens.truncate(length);
        self.last = self.last.map(|last| last * u8::from(zeros == 0));
    }

    #[inline]
    fn add_repeats(&mut self) {
        let mut left = std::mem::take(&mut self.repeats);
        if left >= LONGEST_MATCH {
            self.tokens
                .resize(self.tokens.len() + (left / LONGEST_MATCH) as usize, MATCH + LONGEST_MATCH as u16);
            left %= LONGEST_MATCH;
        }
        match left {
            SHORTEST_MATCH.. => self.tokens.push(MATCH + left as u16),
            _ => (0..left).for_each(|_| self.tokens.push(self.last.unwrap_or(0).into())),
        }
    }

    /// Appends it as a stream's last block. It must have at least one byte.
    pub fn finish(mut self, out: &mut Vec<u8>) {
        self.add_repeats();
        self.tokens.push(END_OF_BLOCK as u16);
        let counts = tally(&self.tokens);
        let mut of_symbols = [0; 286];
        (0..TOKENS)
            .filter(|&token| counts[token] > 0)
            .for_each(|token| of_symbols[symbol(token).0] += counts[token]);
        let codes = huffman::codes(&of_symbols, 15);

        let (mut spelled, mut length) = ([Code::default(); TOKENS.next_power_of_two()], 0);
        for token in (0..TOKENS).filter(|&token| counts[token] > 0) {
            let (symbol, extra) = symbol(token);
            let code = codes[symbol];
            // The one distance, 1, is a single 0 bit.
            let distance = u32::from(token > END_OF_BLOCK);
            spelled[token] = Code {
                bits: code.bits | extra.bits << code.length,
                length: code.length + extra.length + distance,
            };
            length += counts[token] as usize * spelled[token].length as usize;
        }
        const ROOM_FOR_THE_HEADER: usize = 600;
        let start = out.len();
        out.resize(start + length / 8 + ROOM_FOR_THE_HEADER, 0);
        let mut bits = Bits { out: &mut out[start..], written: 0, waiting: 0, count: 0 };
        write_header(&codes, &mut bits);
        let (pairs, odd) = self.tokens.as_chunks::<2>();
        let code = |token: u16| spelled[usize::from(token) % spelled.len()];
        for &[first, second] in pairs {
            bits.hold(code(first));
            bits.put(code(second));
        }
        odd.iter().for_each(|&token| bits.put(code(token)));
        let end = start + bits.written + usize::from(bits.count > 0);
        out.truncate(end);
    }
}

/// Equal tokens come together, and each would wait for the count before it, so two tallies take turns.
fn tally(tokens: &[u16]) -> [u32; TOKENS] {
    let (mut tallies, (pairs, odd)) = ([[0; TOKENS]; 2], tokens.as_chunks::<2>());
    for &[first, second] in pairs {
        tallies[0][usize::from(first)] += 1;
        tallies[1][usize::from(second)] += 1;
    }
    odd.iter().for_each(|&token| tallies[0][usize::from(token)] += 1);
    std::array::from_fn(|token| tallies[0][token] + tallies[1][token])
}

/// A token's symbol, and the extra bits that follow it.
fn symbol(token: usize) -> (usize, Code) {
    match (token as u32).checked_sub(u32::from(MATCH) + SHORTEST_MATCH) {
        None => (token, Code::default()),
        Some(255) => (285, Code::default()),
        Some(over) => {
            let length = (over | 4).ilog2() - 2;
            (
                (257 + 4 * length + (over >> length)) as usize,
                Code { bits: over & ((1 << length) - 1), length },
            )
        }
    }
}

fn write_header(codes: &[Code], bits: &mut Bits) {
    const LAST_AND_DYNAMIC: u32 = 0b101;
    const ORDER: [usize; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
    let used = codes.iter().rposition(|code| code.length > 0).unwrap_or(END_OF_BLOCK) + 1;
    let lengths = Vec::from_iter(codes[..used].iter().map(|code| code.length).chain([1]));
    let (mut spelled, mut counts, mut rest) = (Vec::with_capacity(used), [0; 19], &lengths[..]);
    while let Some(&length) = rest.first() {
        let zeros = rest.iter().take(138).take_while(|&&length| length == 0).count() as u32;
        let (symbol, extra, taken) = match zeros {
            11.. => (18, Code { bits: zeros - 11, length: 7 }, zeros),
            3.. => (17, Code { bits: zeros - 3, length: 3 }, zeros),
            _ => (length as usize, Code::default(), 1),
        };
        spelled.push((symbol, extra));
        counts[symbol] += 1;
        rest = &rest[taken as usize..];
    }
    let of_lengths = huffman::codes(&counts, 7);
    let sizes = [(LAST_AND_DYNAMIC, 3), (used as u32 - 257, 5), (0, 5), (ORDER.len() as u32 - 4, 4)];
    let fields = sizes.into_iter().chain(ORDER.map(|symbol| (of_lengths[symbol].length, 3)));
    fields.for_each(|(value, length)| bits.put(Code { bits: value, length }));
    for (symbol, extra) in spelled {
        bits.hold(of_lengths[symbol]);
        bits.put(extra);
    }
}

/// `out` has eight bytes to spare.
struct Bits<'a> {
    out: &'a mut [u8],
    written: usize,
    waiting: u64,
    count: u32,
}

impl Bits<'_> {
    /// There is room to hold one code before each `put`.
    #[inline]
    fn hold(&mut self, code: Code) {
        self.waiting |= u64::from(code.bits) << self.count;
        self.count += code.length;
    }

    #[inline]
    fn put(&mut self, code: Code) {
        self.hold(code);
        self.out[self.written..][..8].copy_from_slice(&self.waiting.to_le_bytes());
        self.written += self.count as usize / 8;
        self.waiting >>= self.count / 8 * 8;
        self.count %= 8;
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn assert_inflates(runs: impl IntoIterator<Item = (u8, u32)>) {
        let (mut coder, mut bytes, mut block, mut inflated) =
            (RunCoder::default(), Vec::new(), Vec::new(), Vec::new());
        for (byte, count) in runs {
            coder.add_run(byte, count);
            bytes.resize(bytes.len() + count as usize, byte);
        }
        coder.finish(&mut block);
        flate2::read::DeflateDecoder::new(&block[..]).read_to_end(&mut inflated).unwrap();
        assert!(inflated == bytes);
        let config = zlib_rs::InflateConfig { window_bits: -15 };
        let (again, outcome) = zlib_rs::decompress_slice(&mut inflated, &block, config);
        assert!(outcome == zlib_rs::ReturnCode::Ok && *again == bytes);
    }

    #[test]
    fn counts_too_uneven_for_fifteen_bits_and_every_length_inflate() {
        assert_inflates((1..20).flat_map(|byte| (0..1 << byte).flat_map(move |_| [(byte, 1), (0, 1)])));
        assert_inflates((1..600).map(|count| (count as u8, count)));
        assert_inflates([(0, 1)]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_runs_inflate(runs in prop::collection::vec((any::<u8>(), prop_oneof![1..4_u32, 1..700_u32]), 1..400)) {
            assert_inflates(runs);
        }
    }
}
