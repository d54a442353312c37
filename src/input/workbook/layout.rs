//! What calamine does not tell of a workbook: its unpacked size, what is hidden, whether it was
//! calculated, and in ods which cells are merged. These are read from the XML parts of its zip file.

use std::collections::HashMap;
use std::io::{self, BufReader, Cursor, Read};
use std::ops::Range;
use std::path::Path;

use calamine::Dimensions;
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::unreadable;
use crate::input::{Error, Result};

/// A small file can unpack to any size.
pub(super) const MAX_UNPACKED_BYTES: u64 = 64 << 20;

/// calamine holds an ods tab as a rectangle of cells, blank ones included.
const BYTES_PER_ODS_CELL: u64 = size_of::<calamine::Data>() as u64;

/// What is merged, hidden or uncalculated in one tab.
#[derive(Default)]
pub(super) struct Layout {
    pub merged: Vec<Dimensions>,
    pub hidden_rows: Vec<Range<usize>>,
    pub hidden_columns: Vec<Range<usize>>,
    /// The workbook says that the stored results of its formulas are not final.
    pub needs_calculating: bool,
    /// The ods cells that have a formula and nothing else.
    pub without_result: Vec<(usize, usize)>,
}

pub(super) struct Package<'a> {
    path: &'a Path,
    archive: ZipArchive<Cursor<&'a [u8]>>,
    ods_tabs: HashMap<String, Layout>,
}

pub(super) fn too_large(path: &Path) -> Error {
    Error::cannot_read(
        path,
        format!("unpacked, it is over the limit of {} MB", MAX_UNPACKED_BYTES >> 20),
    )
}

impl<'a> Package<'a> {
    /// Opens a workbook's zip file, and refuses it if it unpacks to more than the limit. `None` if
    /// the bytes are not a zip file.
    pub fn open(path: &'a Path, bytes: &'a [u8]) -> Result<Option<Self>> {
        let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) else { return Ok(None) };
        // The sizes that the file states are not trusted.
        let mut size = 0;
        for index in 0..archive.len() {
            let part = archive.by_index(index).map_err(|error| unreadable(path, error))?;
            let counted = io::copy(&mut part.take(MAX_UNPACKED_BYTES + 1 - size), &mut io::sink());
            size += counted.map_err(|error| unreadable(path, error))?;
            if size > MAX_UNPACKED_BYTES {
                return Err(too_large(path));
            }
        }
        let mut package = Self { path, archive, ods_tabs: HashMap::new() };
        let mut scan = OdsScan::default();
        package.visit("content.xml", |event, offset| scan.take(event, offset))?;
        if scan.size.saturating_add(scan.area()) > MAX_UNPACKED_BYTES {
            return Err(too_large(path));
        }
        package.ods_tabs = scan.tabs;
        Ok(Some(package))
    }

    pub fn ods_layout(&mut self, tab: &str) -> Layout {
        self.ods_tabs.remove(tab).unwrap_or_default()
    }

    pub fn xlsx_layout(&mut self, tab: &str) -> Result<Layout> {
        let (mut layout, mut id, mut part) = (Layout::default(), None, None);
        self.visit_tags("workbook.xml", |tag| match tag.local_name().as_ref() {
            "sheet" if attribute(tag, "name").as_deref() == Some(tab) => id = attribute(tag, "id"),
            "calcPr" => {
                layout.needs_calculating = flag(tag, "fullCalcOnLoad") == Some(true)
                    || flag(tag, "calcCompleted") == Some(false)
                    || (attribute(tag, "calcMode").as_deref() == Some("manual")
                        && flag(tag, "calcOnSave") == Some(false));
            }
            _ => {}
        })?;
        self.visit_tags("workbook.xml.rels", |tag| {
            if id.is_some() && attribute(tag, "Id") == id {
                part = attribute(tag, "Target");
            }
        })?;
        let is_hidden = |tag: &BytesStart, size: &str| {
            flag(tag, "hidden") == Some(true) || number(tag, size) == Some(0)
        };
        let mut row = 0_usize;
        self.visit_tags(part.unwrap_or_default().trim_start_matches(['.', '/']), |tag| match tag
            .local_name()
            .as_ref()
        {
            "row" => {
                row = number(tag, "r").unwrap_or(row + 1);
                layout
                    .hidden_rows
                    .extend(is_hidden(tag, "ht").then_some(row.saturating_sub(1)..row));
            }
            "col" if is_hidden(tag, "width") => {
                let [first, last] = ["min", "max"].map(|end| number(tag, end).unwrap_or(0));
                layout.hidden_columns.push(first.saturating_sub(1)..last);
            }
            _ => {}
        })?;
        Ok(layout)
    }

    fn visit_tags(&mut self, part: &str, mut take: impl FnMut(&BytesStart)) -> Result<()> {
        self.visit(part, |event, _| {
            if let Event::Start(tag) = event {
                take(tag);
            }
        })
    }

    /// Passes `take` each XML event of the named part, with the offset after the event. The part
    /// may be in any folder of the archive.
    fn visit(&mut self, part: &str, mut take: impl FnMut(&Event, u64)) -> Result<()> {
        let ending = format!("/{}", part.to_lowercase());
        let names = (0..self.archive.len()).filter_map(|index| {
            let name = format!(
                "/{}",
                self.archive
                    .by_index_raw(index)
                    .ok()?
                    .name()
                    .ok()?
                    .to_lowercase()
                    .replace('\\', "/")
            );
            name.ends_with(&ending).then_some((name.len(), index))
        });
        let Some((_, index)) = names.min() else { return Ok(()) };
        let file = self.archive.by_index(index).map_err(|error| unreadable(self.path, error))?;
        let (mut reader, mut buffer) =
            (quick_xml::Reader::from_reader(BufReader::new(file)), Vec::new());
        reader.config_mut().expand_empty_elements = true;
        loop {
            buffer.clear();
            match reader
                .read_event_into(&mut buffer)
                .map_err(|error| unreadable(self.path, error))?
            {
                Event::Eof => return Ok(()),
                event => take(&event, reader.buffer_position()),
            }
        }
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let found = tag
        .attributes()
        .with_checks(false)
        .flatten()
        .find(|found| found.key.local_name().as_ref() == name)?;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into())
}

fn flag(tag: &BytesStart, name: &str) -> Option<bool> {
    attribute(tag, name).map(|value| value == "1" || value == "true")
}

/// No more than `u32::MAX`, so that sums of them cannot overflow.
fn number(tag: &BytesStart, name: &str) -> Option<usize> {
    Some(attribute(tag, name)?.parse::<u64>().ok()?.min(u32::MAX.into()) as usize)
}

/// Follows the rows and cells of an ods file, in which one element can stand for many alike.
#[derive(Default)]
struct OdsScan {
    tabs: HashMap<String, Layout>,
    /// The bytes of the finished tabs, and of the filled cells of this one, with repeats written out.
    size: u64,
    name: String,
    layout: Layout,
    columns_described: usize,
    /// The rows and columns that the current element covers.
    rows: Range<usize>,
    columns: Range<usize>,
    /// The rows and columns up to the last that is filled.
    extent: (usize, usize),
    /// Where the current cell began, if it is filled.
    cell_start: Option<u64>,
    lacks_result: bool,
}

impl OdsScan {
    fn take(&mut self, event: &Event, offset: u64) {
        match event {
            Event::Start(tag) => self.start(tag, offset),
            Event::End(tag) => match tag.name().as_ref() {
                "table:table" => self.end_tab(),
                "table:table-cell" | "table:covered-table-cell" => self.end_cell(offset),
                _ => {}
            },
            _ => {}
        }
    }

    fn start(&mut self, tag: &BytesStart, offset: u64) {
        let after = |end: usize, repeats: &str| end..end + number(tag, repeats).unwrap_or(1);
        let is_hidden = || attribute(tag, "visibility").is_some_and(|value| value != "visible");
        match tag.name().as_ref() {
            "table:table" => self.name = attribute(tag, "name").unwrap_or_default(),
            "table:table-column" => {
                let columns = after(self.columns_described, "number-columns-repeated");
                self.columns_described = columns.end;
                self.layout.hidden_columns.extend(is_hidden().then_some(columns));
            }
            "table:table-row" => {
                (self.rows, self.columns) = (after(self.rows.end, "number-rows-repeated"), 0..0);
                self.layout.hidden_rows.extend(is_hidden().then(|| self.rows.clone()));
            }
            "table:table-cell" | "table:covered-table-cell" => {
                self.columns = after(self.columns.end, "number-columns-repeated");
                self.start_cell(tag, offset);
            }
            // A result of "" is stored as an empty paragraph.
            "text:p" => self.lacks_result = false,
            _ => {}
        }
    }

    fn start_cell(&mut self, tag: &BytesStart, offset: u64) {
        let has_formula = attribute(tag, "formula").is_some();
        let values = ["value", "string-value", "date-value", "time-value", "boolean-value"];
        let has_value = values.iter().any(|name| attribute(tag, name).is_some());
        let is_filled = has_formula || has_value || attribute(tag, "value-type").is_some();
        self.cell_start = is_filled.then(|| offset.saturating_sub(tag.len() as u64));
        self.lacks_result = has_formula && !has_value;

        let [down, across] = ["number-rows-spanned", "number-columns-spanned"]
            .map(|name| number(tag, name).unwrap_or(1));
        if down > 1 || across > 1 {
            let clamped = |index: usize| u32::try_from(index).unwrap_or(u32::MAX);
            let last = |end: usize, span: usize| clamped((end + span).saturating_sub(2));
            self.layout.merged.push(Dimensions {
                start: (clamped(self.rows.start), clamped(self.columns.start)),
                end: (last(self.rows.end, down), last(self.columns.end, across)),
            });
        }
    }

    fn end_cell(&mut self, offset: u64) {
        let Some(start) = self.cell_start.take() else { return };
        let repeats = (self.rows.len().max(1) as u64).saturating_mul(self.columns.len() as u64);
        self.size = self.size.saturating_add((offset - start).saturating_mul(repeats));
        self.extent = (self.rows.end, self.extent.1.max(self.columns.end));
        if self.lacks_result && self.size <= MAX_UNPACKED_BYTES {
            for row in self.rows.clone().take(repeats as usize) {
                self.layout.without_result.extend(self.columns.clone().map(|column| (row, column)));
            }
        }
    }

    fn area(&self) -> u64 {
        (self.extent.0 as u64)
            .saturating_mul(self.extent.1 as u64)
            .saturating_mul(BYTES_PER_ODS_CELL)
    }

    fn end_tab(&mut self) {
        let size = self.size.saturating_add(self.area());
        let Self { mut tabs, name, layout, .. } = std::mem::take(self);
        tabs.insert(name, layout);
        *self = Self { tabs, size, ..Self::default() };
    }
}
