/// How many digits PHP writes, under its built-in settings.
#[derive(Clone, Copy)]
pub(crate) enum Precision {
    /// Fourteen: a cast to string.
    Cast,
    /// As many as give the same float back: `var_dump` and `serialize`.
    Exact,
    /// Seventeen: `serialize` on PHP 7.0.
    Full,
}

/// A float as PHP writes it.
pub(crate) fn format_float(value: f64, precision: Precision) -> String {
    let sign = if value.is_sign_negative() { "-" } else { "" };
    if !value.is_finite() {
        return if value.is_nan() { "NAN".into() } else { format!("{sign}INF") };
    }
    let (scientific, widest) = match precision {
        Precision::Cast => (format!("{:.13e}", value.abs()), 14),
        Precision::Exact => (format!("{:e}", value.abs()), 17),
        Precision::Full => (format!("{:.16e}", value.abs()), 17),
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
