//! Huffman codes, as RFC 1951 lays them out.

use std::hint::select_unpredictable;

use super::bits::{Bits, Code};

/// For symbols with these counts, of which at least two are more than 0. One that is not used has length 0.
pub fn codes<const N: usize>(counts: &[u32; N], longest: u32) -> [Code; N] {
    let mut used = nonzero(counts, |symbol, count| u64::from(count) << 16 | symbol as u64);
    used.sort_unstable();
    let mut least = 1;
    let depths = loop {
        let depths = depths(used.iter().map(|entry| (entry >> 16).max(least)));
        if depths.iter().all(|&depth| depth <= longest) {
            break depths;
        }
        // Counting the rarest as commoner flattens the tree.
        least *= 4;
    };
    let (mut codes, mut next) = ([Code::default(); N], [0_u32; 17]);
    for (entry, length) in used.iter().zip(depths) {
        codes[*entry as u16 as usize].length = length;
        next[length as usize + 1] += 1;
    }
    (2..next.len()).for_each(|length| next[length] = (next[length - 1] + next[length]) << 1);
    for symbol in nonzero(counts, |symbol, _| symbol) {
        let code = &mut codes[symbol];
        code.bits = (next[code.length as usize].reverse_bits() >> (32 - code.length)).into();
        next[code.length as usize] += 1;
    }
    codes
}

/// What `describe` makes of each count that is not 0, and its index.
pub fn nonzero<T: Copy + Default>(counts: &[u32], describe: impl Fn(usize, u32) -> T) -> Vec<T> {
    // Which they are cannot be foreseen, so each is written down either way.
    let (mut used, mut length) = (vec![T::default(); counts.len()], 0);
    for (index, &count) in counts.iter().enumerate() {
        used[length] = describe(index, count);
        length += usize::from(count > 0);
    }
    used.truncate(length);
    used
}

/// Of each leaf, given their weights in rising order. Joined nodes come in rising order too, so two queues do.
fn depths(leaves: impl ExactSizeIterator<Item = u64>) -> Vec<u32> {
    // Each queue ends in a weight that is never taken.
    let (mut weights, count) = (vec![u64::MAX; 2 * leaves.len()], leaves.len());
    weights.iter_mut().zip(leaves).for_each(|(weight, leaf)| *weight = leaf);
    let (mut parents, mut leaf, mut joined) = (vec![0; 2 * count], 0, count + 1);
    for node in count + 1..2 * count {
        let mut take = || {
            let takes_a_leaf = weights[leaf] <= weights[joined];
            let child = select_unpredictable(takes_a_leaf, leaf, joined);
            (leaf, joined) = (leaf + usize::from(takes_a_leaf), joined + usize::from(!takes_a_leaf));
            parents[child] = node as u32;
            weights[child]
        };
        weights[node] = take() + take();
    }
    // Each parent's place is replaced by its depth before its children ask for that.
    (0..parents.len() - 1).rev().for_each(|node| parents[node] = parents[parents[node] as usize] + 1);
    parents.truncate(count);
    parents
}

/// Starts a stream's last block, which has these codes and one distance.
pub fn write_header(codes: &[Code], bits: &mut Bits) {
    const LAST_AND_DYNAMIC: u32 = 0b101;
    const ORDER: [usize; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
    let used = codes.iter().rposition(|code| code.length > 0).map_or(0, |last| last + 1);
    let lengths = Vec::from_iter(codes[..used].iter().map(|code| code.length).chain([1]));
    let (mut spelled, mut counts, mut rest) = (Vec::with_capacity(used), [0; 19], &lengths[..]);
    while let Some(&length) = rest.first() {
        let zeros = rest.iter().take(138).take_while(|&&length| length == 0).count() as u32;
        let (symbol, extra, taken) = match zeros {
            11.. => (18, Code { bits: (zeros - 11).into(), length: 7 }, zeros),
            3.. => (17, Code { bits: (zeros - 3).into(), length: 3 }, zeros),
            _ => (length as usize, Code::default(), 1),
        };
        spelled.push((symbol, extra));
        counts[symbol] += 1;
        rest = &rest[taken as usize..];
    }
    let of_lengths = self::codes(&counts, 7);
    let sizes = [(LAST_AND_DYNAMIC, 3), (used as u32 - 257, 5), (0, 5), (ORDER.len() as u32 - 4, 4)];
    let fields = sizes.into_iter().chain(ORDER.map(|symbol| (of_lengths[symbol].length, 3)));
    fields.for_each(|(value, length)| bits.put(Code { bits: value.into(), length }));
    for (symbol, extra) in spelled {
        bits.put(of_lengths[symbol].then(extra));
    }
}
