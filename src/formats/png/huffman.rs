//! Huffman codes, as RFC 1951 lays them out.

/// A code with its first bit lowest, as it is written, and its length. A symbol that is not used has length 0.
#[derive(Clone, Copy, Default)]
pub struct Code {
    pub bits: u32,
    pub length: u32,
}

/// For symbols with these counts, of which at least two are more than 0.
pub fn codes<const N: usize>(counts: &[u32; N], longest: u32) -> [Code; N] {
    let mut used = Vec::from_iter(
        (0..)
            .zip(counts)
            .filter(|(_, count)| **count > 0)
            .map(|(symbol, &count): (u64, _)| u64::from(count) << 16 | symbol),
    );
    used.sort_unstable();
    let mut least = 1;
    let depths = loop {
        let depths = depths(used.iter().map(|entry| (entry >> 16).max(least)).collect());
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
    for code in codes.iter_mut().filter(|code| code.length > 0) {
        code.bits = next[code.length as usize].reverse_bits() >> (32 - code.length);
        next[code.length as usize] += 1;
    }
    codes
}

/// Of each leaf, given their weights in rising order. Joined nodes come in rising order too, so two queues do.
fn depths(mut weights: Vec<u64>) -> Vec<u32> {
    let leaves = weights.len();
    let (mut parents, mut leaf, mut joined) = (vec![0; 2 * leaves - 1], 0, leaves);
    for node in leaves..parents.len() {
        let mut weight = 0;
        for _ in 0..2 {
            let takes_a_leaf = leaf < leaves && (joined == node || weights[leaf] <= weights[joined]);
            let child = if takes_a_leaf { &mut leaf } else { &mut joined };
            (parents[*child], weight) = (node as u32, weight + weights[*child]);
            *child += 1;
        }
        weights.push(weight);
    }
    // Each parent's place is replaced by its depth before its children ask for that.
    (0..parents.len() - 1).rev().for_each(|node| parents[node] = parents[parents[node] as usize] + 1);
    parents.truncate(leaves);
    parents
}
