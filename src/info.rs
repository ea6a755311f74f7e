use leaksieve_core::Filter;
use leaksieve_core::format::Header;
use napi_derive::napi;

#[napi(object, object_from_js = false)]
#[derive(Clone)]
pub struct Info {
    pub entries: f64,
    pub false_positive_rate: f64,
    pub file_bytes: f64,
    pub memory_bytes: f64,
    /// Seconds since 1970.
    pub created_at: f64,
    pub min_count: u32,
    pub partial: bool,
    pub format_version: u32,
    #[napi(ts_type = "'sha1' | 'ntlm'")]
    pub hash: &'static str,
    pub counts: bool,
}

impl Info {
    pub fn new(header: &Header, memory_bytes: usize) -> Self {
        Self {
            entries: header.entries as f64,
            false_positive_rate: header.geometry().rate(),
            file_bytes: header.file_bytes() as f64,
            memory_bytes: memory_bytes as f64,
            created_at: header.created_at as f64,
            min_count: header.min_count,
            partial: header.partial,
            format_version: header.version,
            hash: header.hash().as_str(),
            counts: header.has_counts(),
        }
    }

    pub fn of_new_file(header: &Header) -> Self {
        Self::new(header, Filter::memory_bytes_when_opened(header))
    }
}
