//! One zlib stream, coded straight from runs of bytes. Its only matches repeat the byte before.
//!
//! The runs are gone through twice, to count and then to write, which costs less than keeping them in between.

use super::bits::{Bits, Code};
use super::huffman::{self, write_header};

const SYMBOLS: usize = 286;
const END_OF_BLOCK: usize = 256;
const SHORTEST_MATCH: usize = 3;
const LONGEST_MATCH: usize = 258;
/// So that four codes can be written at once.
const LONGEST_CODE: u32 = Code::LONGEST / 4;

/// What is to be compressed. It must be at least one byte.
pub trait Source {
    fn feed(&self, out: &mut impl Coder);
}

pub trait Coder {
    /// `count` is at least 1.
    fn run(&mut self, byte: u8, count: u32);
    /// One to four bytes, and then any number of zeros.
    fn bytes_and_zeros<const N: usize>(&mut self, bytes: [u8; N], zeros: u32);
    /// Keeps the checksum's sums from overflowing.
    fn end_row(&mut self) {}
}

pub fn compress(source: &impl Source) -> Vec<u8> {
    /// Deflate with a 32 KiB window, at its fastest.
    const ZLIB_HEADER: Code = Code { bits: 0x0178, length: 16 };
    const ROOM_FOR_THE_HEADER: usize = 600;

    let mut survey = Survey { bytes: &mut [[0; 256]; 4], tails: &mut [0; TAILS], adler: [1, 0] };
    source.feed(&mut survey);
    survey.end_row();
    let used = huffman::nonzero(survey.tails, |tail, _| tail);
    let counts = survey.symbols(&used);
    let codes = huffman::codes(&counts, LONGEST_CODE);

    let mut tails = [Code::default(); TAILS];
    for tail in used {
        spell(tail, |symbol, extra| tails[tail] = tails[tail].then(codes[symbol]).then(extra));
    }
    // A match has at most six bits beside its symbol.
    let most = |(symbol, code): (usize, &Code)| {
        counts[symbol] as usize * (code.length as usize + if symbol > END_OF_BLOCK { 6 } else { 0 })
    };
    let mut out = vec![0; codes.iter().enumerate().map(most).sum::<usize>() / 8 + ROOM_FOR_THE_HEADER];
    let mut bits = Bits::new(&mut out);
    bits.put(ZLIB_HEADER);
    write_header(&codes, &mut bits);
    let mut writer = Writer { bits, codes: &codes, tails: &tails };
    source.feed(&mut writer);
    writer.bits.put(codes[END_OF_BLOCK]);
    let end = writer.bits.length();
    out.truncate(end);
    out.extend(((survey.adler[1] << 16 | survey.adler[0]) as u32).to_be_bytes());
    out
}

/// A tail is the stretch of equal bytes after a written one: more of that byte, or zeros. Its codes are looked up
/// together, at twice its length, plus 1 if its first zero must be written out. Too short for a match, it is zeros.
const TAILS: usize = 2 * (LONGEST_MATCH + 1);

/// Gives each of a tail's symbols, with the bits that follow it.
fn spell(tail: usize, mut add: impl FnMut(usize, Code)) {
    let (length, first) = (tail / 2, tail % 2);
    let zeros = if length < first + SHORTEST_MATCH { length } else { first };
    (0..zeros).for_each(|_| add(0, Code::default()));
    // The last of the bits is the one distance, which is a 0.
    match (length - zeros).checked_sub(SHORTEST_MATCH) {
        None => {}
        Some(255) => add(285, Code { bits: 0, length: 1 }),
        Some(over) => {
            let length = (over | 4).ilog2() - 2;
            let extra = Code { bits: over as u64 & ((1 << length) - 1), length: length + 1 };
            add(257 + 4 * length as usize + (over >> length), extra);
        }
    }
}

/// The tails for `count` bytes.
#[inline(always)]
fn for_each_tail(count: u32, mut starts_zeros: bool, mut add: impl FnMut(usize)) {
    let mut left = count as usize;
    while left > LONGEST_MATCH {
        add(2 * LONGEST_MATCH + usize::from(std::mem::take(&mut starts_zeros)));
        left -= LONGEST_MATCH;
    }
    add(2 * left + usize::from(starts_zeros));
}

/// How many of a run's `count` bytes are written as themselves, from 1 to 3, and how many repeats are left.
/// Those make no match that is too short.
#[inline(always)]
fn split_run(count: u32) -> (u32, u32) {
    let odd = (count - 1) % LONGEST_MATCH as u32;
    let plain = 1 + std::hint::select_unpredictable(odd < SHORTEST_MATCH as u32, odd, 0);
    (plain, count - plain)
}

/// Counts what there is to write, and sums it.
struct Survey<'a> {
    /// Equal bytes come together, and each would wait for the count before it, so they take turns.
    bytes: &'a mut [[u32; 256]; 4],
    tails: &'a mut [u32; TAILS],
    /// Adler-32's two sums. Summed a byte at a time, they would cost more than compressing.
    adler: [u64; 2],
}

impl Survey<'_> {
    fn symbols(&self, tails: &[usize]) -> [u32; SYMBOLS] {
        let mut counts = [0; SYMBOLS];
        for tally in &*self.bytes {
            counts.iter_mut().zip(tally).for_each(|(count, more)| *count += more);
        }
        for &tail in tails {
            spell(tail, |symbol, _| counts[symbol] += self.tails[tail]);
        }
        counts[END_OF_BLOCK] = 1;
        counts
    }
}

impl Coder for Survey<'_> {
    #[inline(always)]
    fn run(&mut self, byte: u8, count: u32) {
        let (plain, repeats) = split_run(count);
        self.bytes[0][usize::from(byte)] += plain;
        for_each_tail(repeats, false, |tail| self.tails[tail] += 1);
        let ([sum, sum_of_sums], byte, count) = (&mut self.adler, u64::from(byte), u64::from(count));
        *sum_of_sums += *sum * count + byte * (count * (count + 1) / 2);
        *sum += byte * count;
    }

    #[inline(always)]
    fn bytes_and_zeros<const N: usize>(&mut self, bytes: [u8; N], zeros: u32) {
        let [sum, sum_of_sums] = &mut self.adler;
        for (tally, byte) in self.bytes.iter_mut().zip(bytes) {
            tally[usize::from(byte)] += 1;
            *sum += u64::from(byte);
            *sum_of_sums += *sum;
        }
        *sum_of_sums += *sum * u64::from(zeros);
        for_each_tail(zeros, bytes[N - 1] != 0, |tail| self.tails[tail] += 1);
    }

    #[inline(always)]
    fn end_row(&mut self) {
        const ADLER_MODULUS: u64 = 65521;
        self.adler = [self.adler[0] % ADLER_MODULUS, self.adler[1] % ADLER_MODULUS];
    }
}

struct Writer<'a> {
    bits: Bits<'a>,
    codes: &'a [Code; SYMBOLS],
    tails: &'a [Code; TAILS],
}

impl Writer<'_> {
    #[inline(always)]
    fn put_with_tails(&mut self, code: Code, count: u32, starts_zeros: bool) {
        match self.tails.get(2 * count as usize + usize::from(starts_zeros)) {
            Some(&tail) if code.length + tail.length <= Code::LONGEST => self.bits.put(code.then(tail)),
            _ => {
                self.bits.put(code);
                for_each_tail(count, starts_zeros, |tail| self.bits.put(self.tails[tail]));
            }
        }
    }
}

impl Coder for Writer<'_> {
    #[inline(always)]
    fn run(&mut self, byte: u8, count: u32) {
        let ((plain, repeats), code) = (split_run(count), self.codes[usize::from(byte)]);
        let length = plain * code.length;
        let bits = code.then(code).then(code).bits & ((1 << length) - 1);
        self.put_with_tails(Code { bits, length }, repeats, false);
    }

    #[inline(always)]
    fn bytes_and_zeros<const N: usize>(&mut self, bytes: [u8; N], zeros: u32) {
        let codes = bytes.iter().map(|&byte| self.codes[usize::from(byte)]);
        self.put_with_tails(codes.fold(Code::default(), Code::then), zeros, bytes[N - 1] != 0);
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Each is a run, or bytes and then zeros.
    impl Source for Vec<(Vec<u8>, u32)> {
        fn feed(&self, out: &mut impl Coder) {
            for (bytes, count) in self {
                match bytes[..] {
                    [byte] => out.run(byte, *count + 1),
                    [a, b, c] => out.bytes_and_zeros([a, b, c], *count),
                    _ => out.bytes_and_zeros::<4>(bytes[..].try_into().unwrap(), *count),
                }
                out.end_row();
            }
        }
    }

    fn assert_inflates(pieces: impl IntoIterator<Item = (Vec<u8>, u32)>) {
        let (pieces, mut bytes, mut inflated) = (Vec::from_iter(pieces), Vec::new(), Vec::new());
        for (start, count) in &pieces {
            bytes.extend(start);
            bytes.resize(bytes.len() + *count as usize, if let [byte] = start[..] { byte } else { 0 });
        }
        let stream = compress(&pieces);
        flate2::read::ZlibDecoder::new(&stream[..]).read_to_end(&mut inflated).unwrap();
        assert!(inflated == bytes);
        let (again, outcome) = zlib_rs::decompress_slice(&mut inflated, &stream, Default::default());
        assert!(outcome == zlib_rs::ReturnCode::Ok && *again == bytes);
    }

    #[test]
    fn counts_too_uneven_for_the_longest_code_and_every_length_inflate() {
        assert_inflates((1..20).flat_map(|byte| vec![(vec![byte, 1, 2, byte], 0); 1 << byte]));
        for start in [&[7][..], &[0], &[1, 2, 3], &[1, 2, 3, 0]] {
            assert_inflates((0..800).map(|count| (start.to_vec(), count)));
        }
        assert_inflates([(vec![0], 0)]);
        assert_inflates([(vec![255], 1 << 20)]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_runs_inflate(pieces in prop::collection::vec((
            prop::sample::select(&[1, 3, 4][..]).prop_flat_map(|length| prop::collection::vec(any::<u8>(), length)),
            prop_oneof![0..5_u32, 0..700_u32],
        ), 1..400)) {
            assert_inflates(pieces);
        }
    }
}
