//! Runs wasm-bindgen as a library, so that nobody has to install its program at the matching version, and packs
//! the engine.

use std::error::Error;
use std::io::Write;
use std::path::Path;

use lzma_rust2::{LzmaOptions, LzmaWriter};
use wasm_bindgen_cli_support::Bindgen;

fn bind(module: &Path, name: &str, folder: &Path) -> Result<(), Box<dyn Error>> {
    Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .reset_state_function(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(())
}

fn pack(bytes: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut options = LzmaOptions::with_preset(9);
    // Unpacking takes this much memory, and a larger window would find nothing more.
    options.dict_size = u32::try_from(bytes.len())?;
    options.nice_len = LzmaOptions::NICE_LEN_MAX;
    // Instructions are not aligned, so the byte before tells more of the next than its position does.
    (options.lc, options.pb) = (8, 0);
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, Some(bytes.len() as u64))?;
    writer.write_all(bytes)?;
    Ok(writer.finish()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [compiled, folder] = &arguments.iter().map(Path::new).collect::<Vec<_>>()[..] else {
        return Err("give the folder of the compiled modules, and the folder to write to".into());
    };
    bind(&compiled.join("pipsmith_js.wasm"), "engine", folder)?;
    bind(&compiled.join("pipsmith_js_unpack.wasm"), "unpack", folder)?;
    std::fs::write(folder.join("engine.lzma"), pack(&std::fs::read(folder.join("engine_bg.wasm"))?)?)?;
    Ok(())
}
