//! CSS selectors, for a picture that nobody points at or clicks.

use roxmltree::Node;

use super::budget::Budget;
use crate::read::css_syntax::{bracketed, split};

/// These bound the recursion in reading and in matching.
const LONGEST: usize = 64;
const DEEPEST: usize = 4;

/// Counts of ids, of classes and the like, and of tags.
pub type Specificity = [usize; 3];

/// Steps from left to right.
pub struct Selector(Vec<Step>);

enum Step {
    /// One of ` `, `>`, `+` and `~`.
    Combinator(char),
    Tag(String),
    Id(String),
    /// The operator is the mark before `=`, or `=` if there is none.
    Attribute {
        name: String,
        test: Option<(char, String)>,
    },
    Root,
    /// Its place among its siblings is `every` × n + `first`.
    Nth {
        every: i64,
        first: i64,
        is_from_end: bool,
        is_of_type: bool,
    },
    Any {
        options: Vec<Selector>,
        is_negated: bool,
        has_weight: bool,
    },
    Never,
}

impl Selector {
    pub fn parse(text: &str) -> Option<Self> {
        Self::parse_within(text, 0)
    }

    fn parse_within(mut text: &str, depth: usize) -> Option<Self> {
        let mut steps = Vec::new();
        while let Some(mark) = text.chars().next() {
            let after = &text[mark.len_utf8()..];
            text = match mark {
                _ if steps.len() > LONGEST || depth > DEEPEST => return None,
                '*' => after,
                '#' | '.' => {
                    let (name, rest) = identifier(after)?;
                    let class = || Step::Attribute { name: "class".into(), test: Some(('~', name.into())) };
                    steps.push(if mark == '#' { Step::Id(name.into()) } else { class() });
                    rest
                }
                '[' => {
                    let (inside, rest) = bracketed(text)?;
                    steps.push(attribute(inside.trim())?);
                    rest
                }
                ':' => {
                    let (name, rest) = identifier(after.trim_start_matches(':'))?;
                    let (argument, rest) =
                        bracketed(rest).filter(|_| rest.starts_with('(')).unwrap_or(("", rest));
                    steps.extend(pseudo_class(&name.to_ascii_lowercase(), argument, depth)?);
                    rest
                }
                _ if mark.is_whitespace() || ">+~".contains(mark) => {
                    let rest = text.trim_start();
                    let combinator = rest.chars().next().filter(|&mark| ">+~".contains(mark));
                    steps.push(Step::Combinator(combinator.unwrap_or(' ')));
                    rest[usize::from(combinator.is_some())..].trim_start()
                }
                _ => {
                    let (name, rest) = identifier(text)?;
                    steps.push(Step::Tag(name.into()));
                    rest
                }
            };
        }
        Some(Self(steps))
    }

    pub fn specificity(&self) -> Specificity {
        let weights = self.0.iter().map(|step| match step {
            Step::Id(_) => [1, 0, 0],
            Step::Tag(_) => [0, 0, 1],
            Step::Combinator(_) | Step::Any { has_weight: false, .. } => [0; 3],
            Step::Any { options, .. } => options.iter().map(Self::specificity).max().unwrap_or_default(),
            _ => [0, 1, 0],
        });
        weights.fold([0; 3], |sum, weight| std::array::from_fn(|i| sum[i] + weight[i]))
    }

    /// Once the budget is spent, the answer means nothing.
    pub fn matches(&self, node: Node, budget: &Budget) -> bool {
        budget.spend(1) && matches(&self.0, node, budget)
    }
}

fn identifier(text: &str) -> Option<(&str, &str)> {
    let rest = text.trim_start_matches(|letter: char| letter.is_alphanumeric() || "-_".contains(letter));
    (rest.len() < text.len()).then(|| text.split_at(text.len() - rest.len()))
}

fn attribute(text: &str) -> Option<Step> {
    let (name, rest) = identifier(text)?;
    let Some((operator, value)) = rest.split_once('=') else {
        return rest.is_empty().then(|| Step::Attribute { name: name.into(), test: None });
    };
    let operator = format!("{}=", operator.trim());
    let operator =
        ["=", "~=", "|=", "^=", "$=", "*="].contains(&&*operator).then(|| operator.chars().next())??;
    let [value] = split(value, char::is_whitespace)[..] else { return None };
    Some(Step::Attribute {
        name: name.into(),
        test: Some((operator, value.trim_matches(['"', '\'']).into())),
    })
}

fn pseudo_class(name: &str, argument: &str, depth: usize) -> Option<Vec<Step>> {
    let is_of_type = name.ends_with("-of-type");
    let nth = |(every, first), is_from_end| Step::Nth { every, first, is_from_end, is_of_type };
    Some(match name {
        "root" | "scope" => vec![Step::Root],
        "first-child" | "first-of-type" => vec![nth((0, 1), false)],
        "last-child" | "last-of-type" => vec![nth((0, 1), true)],
        "only-child" | "only-of-type" => vec![nth((0, 1), false), nth((0, 1), true)],
        "nth-child" | "nth-of-type" => vec![nth(sequence(argument)?, false)],
        "nth-last-child" | "nth-last-of-type" => vec![nth(sequence(argument)?, true)],
        "is" | "where" | "not" => {
            let options = split(argument, |letter| letter == ',').into_iter();
            let options =
                options.map(|text| Selector::parse_within(text, depth + 1)).collect::<Option<_>>()?;
            vec![Step::Any { options, is_negated: name == "not", has_weight: name != "where" }]
        }
        "hover" | "active" | "focus" | "focus-visible" | "focus-within" | "visited" | "target" | "host"
        | "before" | "after" => vec![Step::Never],
        _ => return None,
    })
}

/// The two numbers in `2n+1`.
fn sequence(text: &str) -> Option<(i64, i64)> {
    let text = text.to_ascii_lowercase().replace(' ', "").replace("odd", "2n+1").replace("even", "2n");
    let number = |text: &str| text.parse::<i32>().ok().map(i64::from);
    let (every, first) = text.split_once('n').unwrap_or(("0", &text));
    let every = number(every).or_else(|| number(&format!("{every}1")))?;
    Some((every, if first.is_empty() { 0 } else { number(first)? }))
}

fn matches(steps: &[Step], node: Node, budget: &Budget) -> bool {
    let Some((last, before)) = steps.split_last() else { return true };
    let is_met = match last {
        _ if !budget.spend(1) => false,
        &Step::Combinator(mark) => {
            let relatives = if " >".contains(mark) { node.ancestors() } else { node.prev_siblings() };
            let relatives = relatives.skip(1).take_while(|_| budget.spend(1)).filter(Node::is_element);
            let most = if ">+".contains(mark) { 1 } else { usize::MAX };
            return relatives.take(most).any(|relative| matches(before, relative, budget));
        }
        Step::Tag(name) => node.tag_name().name() == name,
        Step::Id(id) => value_of(node, "id", budget) == Some(id),
        Step::Attribute { name, test } => value_of(node, name, budget).is_some_and(|value| {
            test.as_ref().is_none_or(|(operator, wanted)| match operator {
                '~' => value.split_whitespace().any(|word| word == wanted),
                '|' => {
                    value.strip_prefix(wanted).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
                }
                '^' => value.starts_with(wanted),
                '$' => value.ends_with(wanted),
                '*' => value.contains(wanted),
                _ => value == wanted,
            })
        }),
        Step::Root => node.parent_element().is_none(),
        &Step::Nth { every, first, is_from_end, is_of_type } => {
            let siblings = if is_from_end { node.next_siblings() } else { node.prev_siblings() };
            let counts =
                |other: &Node| other.is_element() && (!is_of_type || other.tag_name() == node.tag_name());
            let past = siblings.take_while(|_| budget.spend(1)).filter(counts).count() as i64 - first;
            past == 0 || every != 0 && past % every == 0 && past / every > 0
        }
        Step::Any { options, is_negated, .. } => {
            options.iter().any(|option| option.matches(node, budget)) != *is_negated
        }
        Step::Never => false,
    };
    is_met && matches(before, node, budget)
}

fn value_of<'a>(node: Node<'a, '_>, name: &str, budget: &Budget) -> Option<&'a str> {
    budget.spend(node.attributes().len() / 8);
    node.attribute(name).filter(|value| budget.spend(value.len() / 16))
}
