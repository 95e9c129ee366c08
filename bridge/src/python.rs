//! What a template expects of Python, where `minijinja` and `pycompat` differ or have nothing.

use std::ffi::CString;
use std::fmt::Write;

use minijinja::value::{Kwargs, ValueKind};
use minijinja::{Error, ErrorKind, State, Value};
use minijinja_contrib::pycompat;

/// `str.isspace`: Unicode's white space, and the four separators from U+001C.
const SPACES: &str = "\t\n\x0b\x0c\r\x1c\x1d\x1e\x1f \u{85}\u{a0}\u{1680}\u{2000}\u{2001}\u{2002}\u{2003}\
    \u{2004}\u{2005}\u{2006}\u{2007}\u{2008}\u{2009}\u{200a}\u{2028}\u{2029}\u{202f}\u{205f}\u{3000}";
/// A namespace can hold itself.
const MAX_JSON_DEPTH: usize = 64;

fn invalid(cause: &'static str) -> Error {
    Error::new(ErrorKind::InvalidOperation, cause)
}

pub fn call_method(
    state: &mut State,
    value: &Value,
    method: &str,
    args: &[Value],
) -> Result<Value, Error> {
    if matches!(method, "strip" | "lstrip" | "rstrip") && args.is_empty() {
        return pycompat::unknown_method_callback(state, value, method, &[SPACES.into()]);
    }
    pycompat::unknown_method_callback(state, value, method, args)
}

pub fn trim(value: &Value, characters: Option<&str>) -> String {
    let characters = characters.unwrap_or(SPACES);
    value
        .to_string()
        .trim_matches(|c| characters.contains(c))
        .into()
}

pub fn is_iterable(value: &Value) -> bool {
    !value.is_none() && value.try_iter().is_ok()
}

pub fn is_sequence(value: &Value) -> bool {
    value.is_undefined() || value.len().is_some()
}

/// `datetime.strftime`, in local time.
pub fn format_time(unix_seconds: i64, format: &str) -> Result<String, Error> {
    let format = CString::new(format).map_err(|_| invalid("a date format has a null character"))?;
    let mut text = vec![0u8; 256 + 16 * format.count_bytes()];
    // SAFETY: zeros are a valid `tm`, and `strftime` writes no more than the length that it is given.
    let length = unsafe {
        let mut time = std::mem::zeroed();
        libc::localtime_r(&unix_seconds, &mut time);
        libc::strftime(text.as_mut_ptr().cast(), text.len(), format.as_ptr(), &time)
    };
    Ok(String::from_utf8_lossy(&text[..length]).into())
}

/// `json.dumps`. Jinja's own filter escapes HTML, so `transformers` replaces it too.
pub fn dump_json(
    value: &Value,
    ensure_ascii: Option<bool>,
    options: Kwargs,
) -> Result<String, Error> {
    let indent = match options.get::<Option<Value>>("indent")? {
        Some(width) if width.is_number() => Some(" ".repeat(u8::try_from(width)?.into())),
        text => text.map(|text| text.to_string()),
    };
    let (comma, colon) = match options.get::<Option<Vec<String>>>("separators")?.as_deref() {
        Some([comma, colon]) => (comma.clone(), colon.clone()),
        Some(_) => return Err(invalid("separators must be a pair")),
        None => (
            if indent.is_some() { "," } else { ", " }.into(),
            ": ".into(),
        ),
    };
    let style = JsonStyle {
        indent,
        comma,
        colon,
        ensure_ascii: ensure_ascii.or(options.get("ensure_ascii")?) == Some(true),
        sort_keys: options.get::<Option<bool>>("sort_keys")? == Some(true),
    };
    options.assert_all_used()?;
    style.dump(value, 0)
}

struct JsonStyle {
    indent: Option<String>,
    comma: String,
    colon: String,
    ensure_ascii: bool,
    sort_keys: bool,
}

impl JsonStyle {
    fn dump(&self, value: &Value, depth: usize) -> Result<String, Error> {
        match value.kind() {
            _ if depth > MAX_JSON_DEPTH => Err(invalid("a value is nested too deeply for JSON")),
            ValueKind::None => Ok("null".into()),
            ValueKind::Bool => Ok(value.is_true().to_string()),
            ValueKind::Number => Ok(value.to_string()),
            ValueKind::String => Ok(self.quote(value)),
            ValueKind::Seq | ValueKind::Iterable => {
                let items = value.try_iter()?.map(|item| self.dump(&item, depth + 1));
                Ok(format!(
                    "[{}]",
                    self.join(items.collect::<Result<_, _>>()?, depth)
                ))
            }
            ValueKind::Map => {
                let mut keys: Vec<Value> = value.try_iter()?.collect();
                if self.sort_keys {
                    keys.sort();
                }
                let members = keys.iter().map(|key| {
                    Ok(self.quote(key)
                        + &self.colon
                        + &self.dump(&value.get_item(key)?, depth + 1)?)
                });
                Ok(format!(
                    "{{{}}}",
                    self.join(members.collect::<Result<_, Error>>()?, depth)
                ))
            }
            _ => Err(invalid("a value cannot be written as JSON")),
        }
    }

    fn join(&self, items: Vec<String>, depth: usize) -> String {
        let Some(indent) = self.indent.as_ref().filter(|_| !items.is_empty()) else {
            return items.join(&self.comma);
        };
        let line = format!("\n{}", indent.repeat(depth + 1));
        let body = items.join(&format!("{}{line}", self.comma));
        format!("{line}{body}\n{}", indent.repeat(depth))
    }

    fn quote(&self, text: &Value) -> String {
        let quoted = serde_json::Value::from(text.to_string()).to_string();
        if !self.ensure_ascii {
            return quoted;
        }
        quoted
            .encode_utf16()
            .fold(String::new(), |mut ascii, unit| {
                match u8::try_from(unit) {
                    Ok(byte) if byte < 0x7f => ascii.push(byte.into()),
                    _ => write!(ascii, "\\u{unit:04x}").unwrap_or_default(),
                }
                ascii
            })
    }
}
