//! A derive that writes a method for each width of column, for a struct with the field `name`.

use proc_macro::TokenStream;

#[proc_macro_derive(Describe)]
pub fn describe(item: TokenStream) -> TokenStream {
    let mut words = item.into_iter().map(|token| token.to_string());
    words.find(|word| word == "struct");
    let mut code = format!("impl {} {{", words.next().unwrap());
    for width in 1..=100 {
        code += &format!(
            "pub fn describe_{width}(&self) -> String {{
                let mut line = String::new();
                for word in self.name.split(' ') {{
                    if line.len() + word.len() < {width} {{ line += &format!(\"{{word}} \"); }}
                }}
                line
            }}"
        );
    }
    (code + "}").parse().unwrap()
}
