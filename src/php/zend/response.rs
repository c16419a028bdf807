//! The answer to the web request that PHP is serving.

use super::{Result, ffi, guarded, request, sapi};

pub fn has_begun() -> bool {
    // SAFETY: the globals are this thread's.
    unsafe { (*ffi::ext_php_rs_sapi_globals()).headers_sent != 0 }
}

/// The headers go out at once, so that a framework cannot put its own status on a body that is still in a buffer.
pub fn send(status: u16, headers: &[(&str, String)], body: &[u8]) -> Result<()> {
    let lines: Vec<String> = headers.iter().map(|(name, value)| format!("{name}: {value}")).collect();
    // SAFETY: a request is running, and PHP copies each line and the body by their lengths.
    guarded(|| unsafe {
        if !has_begun() && sapi() != b"cli" {
            for line in &lines {
                let replaces = !line.starts_with("Set-Cookie:");
                ffi::sapi_add_header_ex(line.as_ptr().cast(), line.len(), true, replaces);
            }
            request::set_status(status.into());
            ffi::sapi_send_headers();
        }
        ffi::php_output_write(body.as_ptr().cast(), body.len());
    })
}
