//! Compiles standard input on several threads with one configuration, and prints each binary.
use std::io::Read;
use std::os::raw::{c_char, c_int, c_void};

#[link(name = "ascend_compile")]
extern "C" {
    fn ascend_compile_config_new(soc: *const c_char) -> *mut c_void;
    fn ascend_compile_config_set_output_format(config: *mut c_void, format: c_int);
    fn ascend_compile_config_set_validate(config: *mut c_void, validate: c_int);
    fn ascend_compile_config_add_lib(config: *mut c_void, name: *const c_char);
    fn ascend_compile_config_free(config: *mut c_void);
    fn ascend_compile_kernel(source: *const u8, len: usize, config: *const c_void) -> *mut c_void;
    fn ascend_compile_result_data(result: *const c_void) -> *const u8;
    fn ascend_compile_result_len(result: *const c_void) -> usize;
    fn ascend_compile_result_error(result: *const c_void) -> *const c_char;
    fn ascend_compile_result_free(result: *mut c_void);
}

fn compile(source: &[u8], config: usize) -> String {
    unsafe {
        let result = ascend_compile_kernel(source.as_ptr(), source.len(), config as *const c_void);
        assert!(ascend_compile_result_error(result).is_null());
        let (data, len) = (ascend_compile_result_data(result), ascend_compile_result_len(result));
        let binary = String::from_utf8_lossy(std::slice::from_raw_parts(data, len)).into_owned();
        ascend_compile_result_free(result);
        binary
    }
}

fn main() {
    let mut source = Vec::new();
    std::io::stdin().read_to_end(&mut source).unwrap();
    unsafe {
        let config = ascend_compile_config_new(b"310P\0".as_ptr().cast());
        ascend_compile_config_set_output_format(config, 1);
        ascend_compile_config_set_validate(config, 0);
        ascend_compile_config_add_lib(config, b"m\0".as_ptr().cast());
        let shared = config as usize;
        std::thread::scope(|scope| {
            for _ in 0..2 {
                scope.spawn(|| println!("{}", compile(&source, shared)));
            }
        });
        ascend_compile_config_free(config);
    }
}
