//! Recursive descent, from the loosest operator (`or`) to the tightest (a sign).

use super::Number;
use super::lexer::{Token, is_word_character, tokens};
use super::tree::{Binary, Expr, Unary};
use crate::input::{Error, Place, Result, unknown_name};

/// These two limits bound the stack that parsing and evaluating need.
const MAX_NESTING: usize = 50;
const MAX_PARTS: usize = 1000;

const KEYWORDS: [&str; 6] = ["and", "or", "not", "true", "false", "all"];

/// The one function whose name a file may also give to a parameter or a definition.
const BINARY: &str = "binary";

/// Each function with its arguments, as a message shows them.
const FUNCTIONS: [(&str, &str); 9] = [
    ("min", "a, b, ..."),
    ("max", "a, b, ..."),
    ("abs", "x"),
    ("floor", "x"),
    ("ceil", "x"),
    ("round", "x"),
    (BINARY, "x"),
    ("clamp", "x, least, most"),
    ("if", "condition, then, otherwise"),
];

/// The functions of dice. Their arguments are single words, and a whole call, such as
/// `count(cup, 6)`, is looked up as one name.
const DICE_FUNCTIONS: [&str; 7] = ["count", "sum", "highest", "lowest", "alike", "sets", "run"];

const COMPARISONS: [(&str, Binary); 6] = [
    ("<", Binary::Less),
    ("<=", Binary::AtMost),
    (">", Binary::Greater),
    (">=", Binary::AtLeast),
    ("==", Binary::Equal),
    ("!=", Binary::Unequal),
];

/// Gives the meaning of a name, or says why it has none here.
pub(crate) type Names<'a> = &'a dyn Fn(&str) -> Result<Expr>;

pub(crate) fn is_reserved(word: &str) -> bool {
    KEYWORDS.contains(&word) || (word != BINARY && FUNCTIONS.iter().any(|(name, _)| *name == word))
}

pub(crate) fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| !c.is_ascii_digit()) && word.chars().all(is_word_character)
}

/// Parses `text`, which is written at `place`.
pub(crate) fn parse(text: &str, place: &Place, names: Names) -> Result<Expr> {
    let tokens = tokens(text, place)?;
    let mut parser = Parser { text, place, names, tokens, next: 0, nesting: 0, parts: 0 };
    let expr = parser.any()?;
    match parser.peek() {
        "" => Ok(expr),
        _ => Err(parser.expected("an operator")),
    }
}

struct Parser<'a> {
    text: &'a str,
    place: &'a Place,
    names: Names<'a>,
    tokens: Vec<Token<'a>>,
    next: usize,
    nesting: usize,
    parts: usize,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> &'a str {
        self.tokens[self.next].text
    }

    fn take(&mut self, text: &str) -> bool {
        let found = self.peek() == text;
        self.next += usize::from(found);
        found
    }

    /// As [`Parser::take`], giving the number of the token.
    fn take_token(&mut self, text: &str) -> Option<usize> {
        self.take(text).then(|| self.next - 1)
    }

    fn place_of(&self, token: usize) -> Place {
        self.place.of_part(self.text, self.tokens[token].span.clone())
    }

    fn refuse(&self, token: usize, cause: impl Into<String>) -> Error {
        Error::refusal(cause).at(&self.place_of(token))
    }

    fn expected(&self, what: &str) -> Error {
        match self.peek() {
            "" => self.refuse(self.next, format!("expected {what}, but the expression ends")),
            found => self.refuse(self.next, format!("expected {what}, but found `{found}`")),
        }
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Result<Expr>) -> Result<Expr> {
        if self.nesting == MAX_NESTING {
            let cause = format!("this is nested too deeply: the limit is {MAX_NESTING} levels");
            return Err(self.refuse(self.next, cause));
        }
        self.nesting += 1;
        let expr = parse(self);
        self.nesting -= 1;
        expr
    }

    fn any(&mut self) -> Result<Expr> {
        let mut expr = self.conjunction()?;
        while let Some(token) = self.take_token("or") {
            let right = self.conjunction()?;
            let right = self.unary(Unary::Truth, token, right)?;
            expr = self.choice(token, [expr, Expr::Number(Number::ONE), right])?;
        }
        Ok(expr)
    }

    fn conjunction(&mut self) -> Result<Expr> {
        let mut expr = self.negation()?;
        while let Some(token) = self.take_token("and") {
            let right = self.negation()?;
            let right = self.unary(Unary::Truth, token, right)?;
            expr = self.choice(token, [expr, right, Expr::Number(Number::ZERO)])?;
        }
        Ok(expr)
    }

    fn negation(&mut self) -> Result<Expr> {
        if let Some(token) = self.take_token("not") {
            let operand = self.nested(Self::negation)?;
            return self.unary(Unary::Not, token, operand);
        }
        let left = self.sum()?;
        let Some((operator, token)) = self.take_operator(&COMPARISONS) else { return Ok(left) };
        let right = self.sum()?;
        if let Some((_, second)) = self.take_operator(&COMPARISONS) {
            let error = self.refuse(second, "comparisons cannot be chained");
            return Err(error.hint("write `a < b and b < c`"));
        }
        self.binary(operator, token, [left, right])
    }

    fn sum(&mut self) -> Result<Expr> {
        self.chain(&[("+", Binary::Add), ("-", Binary::Subtract)], Self::product)
    }

    fn product(&mut self) -> Result<Expr> {
        let operators = [("*", Binary::Multiply), ("/", Binary::Divide), ("%", Binary::Remainder)];
        self.chain(&operators, Self::signed)
    }

    fn chain(
        &mut self,
        operators: &[(&str, Binary)],
        operand: fn(&mut Self) -> Result<Expr>,
    ) -> Result<Expr> {
        let mut expr = operand(self)?;
        while let Some((operator, token)) = self.take_operator(operators) {
            let right = operand(self)?;
            expr = self.binary(operator, token, [expr, right])?;
        }
        Ok(expr)
    }

    fn take_operator(&mut self, operators: &[(&str, Binary)]) -> Option<(Binary, usize)> {
        let token = self.next;
        operators.iter().find(|(symbol, _)| self.take(symbol)).map(|&(_, found)| (found, token))
    }

    fn check_number(&self, token: usize, operand: &Expr) -> Result<()> {
        if operand.depends_on_all() { Err(not_a_number(&self.place_of(token))) } else { Ok(()) }
    }

    fn unary(&self, operator: Unary, token: usize, operand: Expr) -> Result<Expr> {
        self.check_number(token, &operand)?;
        Ok(Expr::Unary(operator, operand.into()))
    }

    fn binary(&self, operator: Binary, token: usize, operands: [Expr; 2]) -> Result<Expr> {
        if !matches!(operator, Binary::Min | Binary::Max) {
            operands.iter().try_for_each(|operand| self.check_number(token, operand))?;
        }
        Ok(Expr::Binary(operator, operands.into(), self.place_of(token).into()))
    }

    /// A condition, and the values for when it is true and false.
    fn choice(&self, token: usize, parts: [Expr; 3]) -> Result<Expr> {
        self.check_number(token, &parts[0])?;
        Ok(Expr::If(parts.into()))
    }

    fn signed(&mut self) -> Result<Expr> {
        if let Some(token) = self.take_token("-") {
            let operand = self.nested(Self::signed)?;
            return self.unary(Unary::Negate, token, operand);
        }
        if self.take("(") {
            let inner = self.nested(Self::any)?;
            return if self.take(")") { Ok(inner) } else { Err(self.expected("`)`")) };
        }
        self.word()
    }

    fn word(&mut self) -> Result<Expr> {
        let (word, token) = (self.peek(), self.next);
        let is_word = word.starts_with(|c| is_word_character(c) || c == '.');
        if !is_word || matches!(word, "and" | "or" | "not") {
            return Err(self.expected("a number or a name"));
        }
        self.next += 1;
        let is_call = self.take("(");
        let expr = match word {
            _ if is_call && DICE_FUNCTIONS.contains(&word) => {
                let call = format!("{word}({})", self.single_words(token)?.join(", "));
                let span = self.tokens[token].span.start..self.tokens[self.next - 1].span.end;
                (self.names)(&call).map_err(|e| e.at(&self.place.of_part(self.text, span)))?
            }
            _ if is_call => return self.call(token),
            "true" => Expr::Number(Number::ONE),
            "false" => Expr::Number(Number::ZERO),
            "all" => Expr::All,
            _ if word.starts_with(|c: char| c.is_ascii_digit() || c == '.') => {
                let number = read_number(word);
                Expr::Number(
                    number.map_err(|fault| self.refuse(token, format!("`{word}` {fault}")))?,
                )
            }
            _ => (self.names)(word).map_err(|error| error.at(&self.place_of(token)))?,
        };
        self.parts += size(&expr);
        if self.parts > MAX_PARTS {
            let cause = format!("this is too long: the limit is {MAX_PARTS} names and numbers");
            return Err(self.refuse(token, cause));
        }
        Ok(expr)
    }

    /// The arguments of a function of dice, up to its closing bracket.
    fn single_words(&mut self, function: usize) -> Result<Vec<String>> {
        let mut words = Vec::new();
        loop {
            let sign = if self.take("-") { "-" } else { "" };
            if !self.peek().starts_with(is_word_character) {
                return Err(self.expected("a name or a number"));
            }
            words.push(format!("{sign}{}", self.peek()));
            self.next += 1;
            if self.take(")") {
                return Ok(words);
            }
            if !self.take(",") {
                let name = self.tokens[function].text;
                return Err(self.expected("`,` or `)`").hint(format!(
                    "`{name}` takes only names and numbers; name a calculation under [definitions]"
                )));
            }
        }
    }

    fn call(&mut self, token: usize) -> Result<Expr> {
        let name = self.tokens[token].text;
        let Some((_, usage)) = FUNCTIONS.iter().find(|(known, _)| *known == name) else {
            let known = FUNCTIONS.iter().map(|(known, _)| known).chain(&DICE_FUNCTIONS);
            return Err(unknown_name("function", name, known).at(&self.place_of(token)));
        };
        let mut arguments = vec![self.nested(Self::any)?];
        while self.take(",") {
            arguments.push(self.nested(Self::any)?);
        }
        if !self.take(")") {
            return Err(self.expected("`,` or `)`"));
        }
        let unary = |operation, x: &Expr| self.unary(operation, token, x.clone());
        let pair = |operator, a, b: &Expr| self.binary(operator, token, [a, b.clone()]);
        match (name, &arguments[..]) {
            ("abs", [x]) => unary(Unary::Abs, x),
            ("floor", [x]) => unary(Unary::Floor, x),
            ("ceil", [x]) => unary(Unary::Ceil, x),
            ("round", [x]) => unary(Unary::Round, x),
            (BINARY, [x]) => unary(Unary::Binary, x),
            ("min" | "max", [first, rest @ ..]) if !rest.is_empty() => {
                let operator = if name == "min" { Binary::Min } else { Binary::Max };
                rest.iter().try_fold(first.clone(), |so_far, next| pair(operator, so_far, next))
            }
            ("clamp", [x, min, max]) => pair(Binary::Min, pair(Binary::Max, x.clone(), min)?, max),
            ("if", [condition, yes, no]) => {
                self.choice(token, [condition, yes, no].map(Expr::clone))
            }
            _ => Err(self.refuse(token, format!("`{name}` is used as `{name}({usage})`"))),
        }
    }
}

/// The refusal of `all` where a number is needed.
pub(crate) fn not_a_number(place: &Place) -> Error {
    Error::refusal("`all` is not a number to calculate with")
        .at(place)
        .hint("use the variable that counts them")
}

fn read_number(word: &str) -> Result<Number, &'static str> {
    let value: f64 = word.parse().map_err(|_| "is not a number")?;
    let is_zero = word.chars().take_while(|c| !matches!(c, 'e' | 'E')).all(|c| "0.".contains(c));
    match value {
        f64::INFINITY => Err("is too large"),
        ..f64::MIN_POSITIVE if !is_zero => Err("is too small"),
        _ => Ok(Number::written(value)),
    }
}

/// What a name adds to the length of an expression: a definition counts as all that it stands for.
fn size(expr: &Expr) -> usize {
    let own = matches!(expr, Expr::Unary(..)) || expr.children().is_empty();
    usize::from(own) + expr.children().iter().map(size).sum::<usize>()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Source;

    /// `x` is 3 and `zero` is 0.
    fn value(text: &str) -> Result<f64> {
        let names = |name: &str| match name {
            "zero" => Ok(Expr::Variable(0)),
            "x" => Ok(Expr::Variable(3)),
            _ => Err(unknown_name("variable", name, ["x", "zero"])),
        };
        let expr = parse(text, &Source::new("test", text).place(0..text.len()), &names)?;
        let variable = |index| Number::exact(index as f64);
        let folded = expr.folded()?.value(&variable)?.value;
        assert_eq!(expr.value(&variable)?.value, folded, "folding changed {text}");
        Ok(folded)
    }

    #[test]
    fn expressions_have_their_usual_values() {
        for (text, expected) in [
            ("1 + 2 * x", 7.0),
            ("10 - x - 2", 5.0),
            ("-(1 + x) / 8", -0.5),
            ("-x % 2", 1.0),
            ("x >= 3 and not x > 3", 1.0),
            ("x or zero and zero", 1.0),
            ("2 * (x == 3) + (x != 3) + (x and 5)", 3.0),
            ("min(9, x, 4) + max(1, .5)", 4.0),
            ("floor(x / 2) + ceil(x / 2) + round(2.5) + abs(-x)", 9.0),
            ("clamp(x, 4, 6) + clamp(x, 0, 2)", 6.0),
            ("if(x < 3, 1, all)", 255.0),
            ("min(all, x + true + false)", 4.0),
            ("2000 * 1e-3 + 1E+1 - 1e0-1", 10.0),
        ] {
            assert_eq!(value(text), Ok(expected), "{text}");
        }
    }

    #[test]
    fn a_guarded_division_is_no_fault() {
        assert_eq!(value("if(zero > 0, x / zero, 7)"), Ok(7.0));
        assert_eq!(value("zero > 0 and x / zero > 1"), Ok(0.0));
        assert_eq!(value("if(false, 1 / 0, 7)"), Ok(7.0));
    }

    #[test]
    fn mistakes_are_named() {
        let deep = format!("{}1{}", "(".repeat(100_000), ")".repeat(100_000));
        let long = format!("{}1", "x + ".repeat(100_000));
        for (text, cause) in [
            ("x / zero", "division by zero"),
            ("if(zero, x % (1 - 1), 0)", "division by zero"),
            ("1e300 * x * 1e300", "too large"),
            ("zreo", "did you mean `zero`?"),
            ("mni(1, 2)", "unknown function `mni`"),
            ("min(1)", "`min(a, b, ...)`"),
            ("x = 3", "write `==`"),
            ("1 < x < 5", "cannot be chained"),
            ("all - 1", "`all` is not a number"),
            ("min(all, x) + 1", "`all` is not a number"),
            ("1e999", "too large"),
            ("1e-999", "too small"),
            ("(x", "expected `)`"),
            ("x x", "expected an operator"),
            ("x and", "the expression ends"),
            ("", "the expression ends"),
            ("2x", "`2x` is not a number"),
            (&deep, "nested too deeply"),
            (&long, "too long"),
        ] {
            let message = value(text).unwrap_err().to_string();
            assert!(message.contains(cause), "{cause}: {message}");
        }
    }
}
