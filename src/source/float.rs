pub(super) const DEFAULT_PRECISION: i16 = 14;

/// How many digits PHP writes, as its settings `precision` and `serialize_precision` have it.
#[derive(Clone, Copy)]
pub(crate) struct Precision(pub i16);

impl Precision {
    /// A cast to string, by default.
    pub const CAST: Self = Self(DEFAULT_PRECISION);
    /// As many as give the same float back: `var_dump` and `serialize`.
    pub const EXACT: Self = Self(-1);
    /// `serialize` on PHP 7.0.
    pub const FULL: Self = Self(17);
}

/// A float as PHP writes it.
pub(crate) fn format_float(value: f64, precision: Precision) -> String {
    let sign = if value.is_sign_negative() { "-" } else { "" };
    if !value.is_finite() {
        return if value.is_nan() { "NAN".into() } else { format!("{sign}INF") };
    }
    let (scientific, widest) = match usize::try_from(precision.0) {
        Ok(digits) => (format!("{:.*e}", digits.max(1) - 1, value.abs()), digits.max(1) as isize),
        Err(_) => (format!("{:e}", value.abs()), 17),
    };
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or_default();
    let exponent: isize = exponent.parse().unwrap_or_default();
    let (first, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let shift = exponent.unsigned_abs();
    match exponent {
        _ if exponent < -4 || exponent >= widest => format!("{sign}{first}.{fraction:0<1}E{exponent:+}"),
        ..0 => format!("{sign}0.{first:0>shift$}{fraction}"),
        _ if fraction.len() <= shift => format!("{sign}{first}{fraction:0<shift$}"),
        _ => format!("{sign}{first}{}.{}", &fraction[..shift], &fraction[shift..]),
    }
}
