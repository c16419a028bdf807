//! Tells the compiler which PHP this is built for, as `cfg(php82)` and the like.

use ext_php_rs_build::{ApiVersion, PHPInfo, emit_check_cfg, emit_php_cfg_flags, find_php};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let php = PHPInfo::get(&find_php()?)?;
    emit_check_cfg();
    emit_php_cfg_flags(ApiVersion::try_from(php.zend_version()?)?);
    println!("cargo:rerun-if-env-changed=PHP");
    Ok(())
}
