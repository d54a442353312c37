//! Splits Rust source into tokens, well enough to tell code from comments and strings.

/// Words, `::` and single marks. A literal or a comment is one token. Test code is left out.
pub fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    text = text.trim_start();
    while !text.is_empty() {
        let (token, rest) = text.split_at(token_length(text));
        tokens.push(token);
        text = rest.trim_start();
    }
    without_tests(&tokens)
}

pub fn is_comment(token: &str) -> bool {
    token.starts_with("//") || token.starts_with("/*")
}

pub fn is_doc_comment(token: &str) -> bool {
    token.starts_with("///") || token.starts_with("//!")
}

fn token_length(text: &str) -> usize {
    let through = |end: &str, from: usize| {
        text[from..].find(end).map_or(text.len(), |at| from + at + end.len())
    };
    let word = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    let after_hashes = text[word..].trim_start_matches('#');
    let first = text.chars().next().unwrap();
    match first {
        '/' if text.starts_with("//") => through("\n", 2),
        '/' if text.starts_with("/*") => through("*/", 2),
        ':' if text.starts_with("::") => 2,
        '"' => quoted_length(text, '"'),
        // Any other apostrophe starts a lifetime.
        '\'' if text.starts_with("'\\") || text.chars().nth(2) == Some('\'') => {
            quoted_length(text, '\'')
        }
        _ if matches!(&text[..word], "r" | "br") && after_hashes.starts_with('"') => {
            let quote = text.len() - after_hashes.len();
            through(&format!("\"{}", &text[word..quote]), quote + 1)
        }
        _ => word.max(first.len_utf8()),
    }
}

fn quoted_length(text: &str, quote: char) -> usize {
    let mut chars = text.char_indices().skip(1);
    while let Some((at, c)) = chars.next() {
        if c == quote {
            return at + 1;
        }
        if c == '\\' {
            chars.next();
        }
    }
    text.len()
}

fn without_tests<'a>(mut tokens: &[&'a str]) -> Vec<&'a str> {
    let mut kept = Vec::new();
    while let Some(&token) = tokens.first() {
        if tokens.starts_with(&["#", "[", "cfg", "(", "test", ")", "]"]) {
            tokens = &tokens[item_length(tokens)..];
        } else {
            kept.push(token);
            tokens = &tokens[1..];
        }
    }
    kept
}

/// An item ends at its first `;` or `}` that is outside all brackets.
pub fn item_length(tokens: &[&str]) -> usize {
    let mut depth = 0;
    let last = tokens.iter().position(|&token| {
        match token {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
        depth == 0 && matches!(token, ";" | "}")
    });
    last.map_or(tokens.len(), |last| last + 1)
}
