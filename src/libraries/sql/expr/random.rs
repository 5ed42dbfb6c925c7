//! Spark's Poisson numbers, so that `sample(true, 0.1, 7)` gives what it gives there.

/// How often a sample with replacement takes each row. Its numbers come from WELL19937c.
pub struct Poisson {
    mean: f64,
    pool: Vec<u32>,
    at: usize,
}

impl Poisson {
    /// Above this, Spark draws in another way.
    pub const MAX_MEAN: f64 = 40.0;
    const POOL: usize = 624;

    /// A partition's seed is the next long of a `java.util.Random`.
    pub fn new(mean: f64, seed: i64, partition: u32) -> Poisson {
        let step = |state: &i64| {
            Some(state.wrapping_mul(0x5_DEEC_E66D).wrapping_add(11) & ((1 << 48) - 1))
        };
        let mut words = std::iter::successors(Some(seed ^ 0x5_DEEC_E66D), step)
            .map(|it| i64::from((it >> 16) as i32));
        let high = words.nth(1 + 2 * partition as usize).unwrap_or_default();
        let seed = (high << 32).wrapping_add(words.next().unwrap_or_default());
        let mut pool = vec![(seed >> 32) as u32, seed as u32];
        for at in 2..Self::POOL {
            let earlier = i64::from(pool[at - 2] as i32);
            pool.push((1_812_433_253 * (earlier ^ (earlier >> 30)) + at as i64) as u32);
        }
        Poisson { mean, pool, at: 0 }
    }

    /// Counts how many uniform numbers can be multiplied before the product is too small.
    pub fn draw(&mut self) -> usize {
        let (mean, mut product) = (self.mean, 1.0);
        let goes_on = |count: &usize| {
            product *= (u64::from(self.word() >> 6) << 26 | u64::from(self.word() >> 6)) as f64
                / (1u64 << 52) as f64;
            product >= libm::exp(-mean) && (*count as f64) < 1000.0 * mean
        };
        (0..).take_while(goes_on).count()
    }

    fn word(&mut self) -> u32 {
        const TOP: u32 = 1 << 31;
        let place = |steps: usize| (self.at + steps) % Self::POOL;
        let [now, m1, m2, m3, second_last, last] = [0, 70, 179, 449, 622, 623].map(place);
        let pool = &mut self.pool;
        let joined = (pool[last] & TOP) ^ (pool[second_last] & !TOP);
        let a = pool[now] ^ (pool[now] << 25) ^ pool[m1] ^ (pool[m1] >> 27);
        let b = (pool[m2] >> 9) ^ pool[m3] ^ (pool[m3] >> 1);
        let mut out = joined ^ a ^ (a << 9) ^ b ^ (b << 21) ^ (a ^ b) ^ ((a ^ b) >> 21);
        (pool[now], pool[last], self.at) = (a ^ b, out, last);
        pool[second_last] &= TOP;
        out ^= (out << 7) & 0xe46e_1700;
        out ^ ((out << 15) & 0x9b86_8000)
    }
}
