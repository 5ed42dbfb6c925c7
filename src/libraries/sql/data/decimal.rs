//! Exact decimal numbers: a whole number of up to 38 digits, and the place of the point.
//!
//! A double cannot hold 0.1, so sums of money drift. A decimal rounds only where its type says so.

use std::cmp::Ordering;
use std::fmt;

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};
use serde::{Deserialize, Serialize};

/// The number `unscaled` / 10^`scale`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Decimal {
    pub unscaled: i128,
    pub scale: u8,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Rounding {
    HalfUp,
    HalfEven,
    Down,
    Floor,
    Ceiling,
}

/// Each operation takes the scale of its result, and gives `None` if that has too many digits.
impl Decimal {
    pub fn new(unscaled: i128, scale: u8) -> Decimal {
        Decimal { unscaled, scale }
    }

    /// Reads `-12.50` or `1.2E3`. Digits beyond the 38th are rounded.
    pub fn parse(text: &str) -> Option<Decimal> {
        let (number, exponent) = match text.split_once(['e', 'E']) {
            Some((number, exponent)) => (number, i32::from(exponent.parse::<i16>().ok()?)),
            None => (text, 0),
        };
        let unsigned = number.strip_prefix(['-', '+']).unwrap_or(number);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let digits = || whole.bytes().chain(fraction.bytes());
        let count = whole.len() + fraction.len();
        if !(1..1000).contains(&count) || !digits().all(|digit| digit.is_ascii_digit()) {
            return None;
        }
        let sign = if number.starts_with('-') { -1 } else { 1 };
        let scale = fraction.len() as i32 - exponent;
        if count <= 38 && (0..=38).contains(&scale) {
            let unscaled = digits().fold(0, |sum, digit| sum * 10 + i128::from(digit - b'0'));
            return Some(Decimal::new(unscaled * sign, scale as u8));
        }
        let unscaled = digits().fold(BigInt::ZERO, |sum, digit| sum * 10 + (digit - b'0'));
        let excess = (unscaled.to_string().len() as i32 - 38).max(0);
        let kept = (scale - excess).clamp(0, 38) as u8;
        quotient(unscaled * sign, 1.into(), i32::from(kept) - scale, kept, Rounding::HalfUp)
    }

    /// By way of its shortest digits, so that 0.1 gives 0.1.
    pub fn from_double(number: f64) -> Option<Decimal> {
        Decimal::parse(&format!("{number:e}"))
    }

    pub fn to_double(self) -> f64 {
        self.to_string().parse().unwrap_or(f64::NAN)
    }

    /// As Java's `BigDecimal` writes it: with an exponent if it is below a millionth.
    pub fn to_java_string(self) -> String {
        let exponent = i32::from(self.precision()) - 1 - i32::from(self.scale);
        match exponent {
            -6.. => self.to_string(),
            _ => format!("{}E{exponent}", Decimal::new(self.unscaled, self.precision() - 1)),
        }
    }

    pub fn precision(self) -> u8 {
        self.unscaled.unsigned_abs().checked_ilog10().unwrap_or(0) as u8 + 1
    }

    /// As a value of the type `decimal(precision, scale)`.
    pub fn fit(self, precision: u8, scale: u8) -> Option<Decimal> {
        self.rescale(scale, Rounding::HalfUp).filter(|it| it.precision() <= precision)
    }

    pub fn rescale(self, scale: u8, rounding: Rounding) -> Option<Decimal> {
        let factor = 10i128.checked_pow(scale.abs_diff(self.scale).into());
        let unscaled = match factor {
            Some(factor) if scale >= self.scale => self.unscaled.checked_mul(factor)?,
            Some(factor) if factor < i128::MAX / 2 => divide(self.unscaled, factor, rounding),
            _ => {
                let shift = i32::from(scale) - i32::from(self.scale);
                return quotient(self.unscaled.into(), 1.into(), shift, scale, rounding);
            }
        };
        Some(Decimal::new(unscaled, scale))
    }

    /// `places` may be negative: -2 rounds to hundreds.
    pub fn round(self, places: i32, rounding: Rounding) -> Option<Decimal> {
        let places = places.clamp(-39, self.scale.into());
        let shift = places - i32::from(self.scale);
        let rounded = quotient(self.unscaled.into(), 1.into(), shift, 0, rounding)?.unscaled;
        match u8::try_from(places) {
            Ok(scale) => Some(Decimal::new(rounded, scale)),
            Err(_) if rounded == 0 => Some(Decimal::new(0, 0)),
            Err(_) => {
                Some(Decimal::new(rounded.checked_mul(10i128.checked_pow(-places as u32)?)?, 0))
            }
        }
    }

    pub fn negate(self) -> Decimal {
        Decimal::new(-self.unscaled, self.scale)
    }

    pub fn add(self, other: Decimal, scale: u8) -> Option<Decimal> {
        let wide = self.scale.max(other.scale);
        let at = |it: Decimal| Some(it.rescale(wide, Rounding::Down)?.unscaled);
        match at(self).zip(at(other)).and_then(|(a, b)| a.checked_add(b)) {
            Some(sum) => Decimal::new(sum, wide).rescale(scale, Rounding::HalfUp),
            None => exact(self.big(wide) + other.big(wide), wide, scale),
        }
    }

    pub fn multiply(self, other: Decimal, scale: u8) -> Option<Decimal> {
        let wide = self.scale + other.scale;
        match self.unscaled.checked_mul(other.unscaled) {
            Some(product) => Decimal::new(product, wide).rescale(scale, Rounding::HalfUp),
            None => exact(BigInt::from(self.unscaled) * other.unscaled, wide, scale),
        }
    }

    /// `other` must not be 0.
    pub fn divide(self, other: Decimal, scale: u8, rounding: Rounding) -> Option<Decimal> {
        let shift = i32::from(scale) + i32::from(other.scale) - i32::from(self.scale);
        quotient(self.unscaled.into(), other.unscaled.into(), shift, scale, rounding)
    }

    /// `other` must not be 0.
    pub fn remainder(self, other: Decimal, scale: u8) -> Option<Decimal> {
        let wide = self.scale.max(other.scale);
        exact(self.big(wide) % other.big(wide), wide, scale)
    }

    pub fn compare(self, other: Decimal) -> Ordering {
        if self.scale == other.scale {
            return self.unscaled.cmp(&other.unscaled);
        }
        let wide = self.scale.max(other.scale);
        self.big(wide).cmp(&other.big(wide))
    }

    fn big(self, scale: u8) -> BigInt {
        BigInt::from(10).pow((scale - self.scale).into()) * self.unscaled
    }
}

fn exact(unscaled: BigInt, from: u8, scale: u8) -> Option<Decimal> {
    quotient(unscaled, 1.into(), i32::from(scale) - i32::from(from), scale, Rounding::HalfUp)
}

/// The decimal whose unscaled value is `above` * 10^`shift` / `below`.
fn quotient(above: BigInt, below: BigInt, shift: i32, scale: u8, how: Rounding) -> Option<Decimal> {
    let factor = BigInt::from(10).pow(shift.unsigned_abs());
    let (above, below) = if shift >= 0 { (above * factor, below) } else { (above, below * factor) };
    let unscaled = divide(above, below, how).to_i128()?;
    Some(Decimal::new(unscaled, scale)).filter(|it| it.precision() <= 38)
}

fn divide<N: Signed + Ord + Clone>(above: N, below: N, rounding: Rounding) -> N {
    let two = N::one() + N::one();
    let (whole, rest) = (above.clone() / below.clone(), above.clone() % below.clone());
    let sign = above.signum() * below.signum();
    let half = (rest.abs() * two.clone()).cmp(&below.abs());
    let goes_up = match rounding {
        Rounding::HalfUp => half.is_ge(),
        Rounding::HalfEven => half.is_gt() || half.is_eq() && !(whole.clone() % two).is_zero(),
        Rounding::Down => false,
        Rounding::Floor => sign.is_negative(),
        Rounding::Ceiling => sign.is_positive(),
    };
    if goes_up && !rest.is_zero() { whole + sign } else { whole }
}

impl From<i64> for Decimal {
    fn from(number: i64) -> Decimal {
        Decimal::new(number.into(), 0)
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut buffer = itoa::Buffer::new();
        let (digits, scale) =
            (buffer.format(self.unscaled.unsigned_abs()), usize::from(self.scale));
        let sign = if self.unscaled < 0 { "-" } else { "" };
        match digits.len().checked_sub(scale) {
            _ if scale == 0 => write!(out, "{sign}{digits}"),
            Some(point @ 1..) => write!(out, "{sign}{}.{}", &digits[..point], &digits[point..]),
            _ => write!(out, "{sign}0.{digits:0>scale$}"),
        }
    }
}
