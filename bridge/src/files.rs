//! The crates that open users' files. Its functions are described in `lib.rs`.

use std::io::{Cursor, Read};

use calamine::{Data, Reader, SheetType, SheetVisible, Sheets};

use crate::ffi::{Decoded, Sheet, SheetCell, Unpacked};
use crate::panics::{Result, contain};

pub fn decode_text(bytes: &[u8], label: &str) -> Result<Decoded> {
    let asked =
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).ok_or("unknown")?;
    let (text, used, is_damaged) = asked.decode(bytes);
    Ok(Decoded {
        text: text.into_owned(),
        encoding: used.name().into(),
        is_damaged,
    })
}

/// An archive's own figures for its sizes may be false, so the bytes are counted as they come.
fn unpack(name: String, source: impl Read, most_bytes: usize) -> Unpacked {
    let mut bytes = Vec::new();
    let failure = source
        .take(most_bytes as u64 + 1)
        .read_to_end(&mut bytes)
        .err();
    Unpacked {
        name,
        bytes,
        failure: failure.map(|error| error.to_string()).unwrap_or_default(),
    }
}

pub fn gunzip(bytes: &[u8], most_bytes: usize) -> Unpacked {
    unpack(
        String::new(),
        flate2::read::MultiGzDecoder::new(bytes),
        most_bytes,
    )
}

pub fn unzip(bytes: &[u8], most_bytes: usize) -> Result<Vec<Unpacked>> {
    contain(|| {
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
        let mut members = Vec::new();
        let mut room = most_bytes;
        for index in 0..archive.len() {
            let file = archive.by_index(index)?;
            let mut member = unpack(String::from_utf8_lossy(file.name_raw()).into(), file, room);
            member.bytes.shrink_to_fit();
            let left = room
                .checked_sub(member.bytes.len())
                .filter(|_| member.failure.is_empty());
            members.push(member);
            let Some(left) = left else { break };
            room = left;
        }
        Ok(members)
    })
}

/// As a spreadsheet would write it into CSV, but with dates in ISO 8601.
fn cell_text(value: &Data) -> String {
    match value {
        Data::Bool(value) => value.to_string().to_uppercase(),
        // Spreadsheets show 15 digits, so 0.1 + 0.2 is 0.3 there.
        Data::Float(number) => format!("{number:.14e}")
            .parse()
            .unwrap_or(*number)
            .to_string(),
        Data::DateTime(time) if !time.is_duration() => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            let date = format!("{year:04}-{month:02}-{day:02}");
            let clock = format!("{hour:02}:{minute:02}:{second:02}");
            match time.as_f64() {
                days if days < 1.0 => clock,
                days if days.fract() == 0.0 => date,
                _ => format!("{date} {clock}"),
            }
        }
        other => other.to_string(),
    }
}

pub fn read_workbook(
    bytes: &[u8],
    mut most_bytes: usize,
    mut most_cells: usize,
) -> Result<Vec<Sheet>> {
    contain(|| {
        let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))?;
        let mut sheets = Vec::new();
        for listed in workbook.sheets_metadata().to_vec() {
            if listed.typ != SheetType::WorkSheet {
                continue;
            }
            let mut cells = Vec::new();
            let mut has_room = true;
            let mut add = |(row, column), value: &Data, is_formula: bool| {
                let text = cell_text(value);
                let is_unknown = is_formula && *value == Data::Empty;
                if is_unknown || !text.is_empty() {
                    has_room = text.len() <= most_bytes && most_cells > 0;
                    most_bytes = most_bytes.saturating_sub(text.len());
                    most_cells = most_cells.saturating_sub(1);
                    cells.push(SheetCell {
                        row,
                        column,
                        text,
                        is_unknown,
                    });
                }
                has_room
            };
            // A whole range has room for every cell between its corners, so it is avoided where it can be.
            if let Sheets::Xlsx(xlsx) = &mut workbook {
                let mut reader = xlsx.worksheet_cells_reader(&listed.name)?;
                while let Some(cell) = reader.next_cell_with_formula()? {
                    if !add(cell.pos, &cell.value.into(), cell.formula.is_some()) {
                        break;
                    }
                }
            } else {
                let range = workbook.worksheet_range(&listed.name)?;
                let (top, left) = range.start().unwrap_or_default();
                for (row, column, value) in range.used_cells() {
                    if !add((top + row as u32, left + column as u32), value, false) {
                        break;
                    }
                }
            }
            cells.sort_by_key(|cell| (cell.row, cell.column));
            sheets.push(Sheet {
                name: listed.name,
                is_hidden: listed.visible != SheetVisible::Visible,
                cells,
            });
            if !has_room {
                break;
            }
        }
        Ok(sheets)
    })
}
