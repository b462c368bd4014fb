//! Splits a reply into its last `<answer>` block, and the text that is outside all other tags.

use std::collections::HashMap;
use std::ops::Range;

use crate::formats::pattern;

/// The parts of a reply that may hold an answer, without their tags.
#[derive(Default)]
pub(super) struct Reply {
    /// The content of the last `<answer>` block, closed or not.
    pub block: Option<String>,
    /// The text outside all tags other than formatting tags.
    pub outside: String,
    /// The last tag whose text was skipped.
    pub skipped: Option<String>,
    /// The tag in which the reply ends, if it was cut short there.
    pub unclosed: Option<String>,
}

/// What a tag means for the text inside it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Answer,
    /// HTML formatting, or a model's special token. The tag is replaced by this text.
    Formatting(&'static str),
    /// A model's thinking, such as `<think>`, or any channel other than the final channel.
    Thinking,
    /// A tag such as `<response>` or `<solution>`, which may have the `<answer>` block inside it.
    Wrapper,
    Other,
}

struct Tag {
    span: Range<usize>,
    /// In lower case, and the same for an opening tag and its closing one.
    name: String,
    closes: bool,
    role: Role,
}

/// The name that the opening and the end of every channel share.
const CHANNEL: &str = "channel";

fn is_thinking(name: &str) -> bool {
    pattern!("think|thought|reason|analysis|scratch|draft|reflect").is_match(name)
}

impl Tag {
    fn new(span: Range<usize>, name: &str, closes: bool, role: Role) -> Self {
        Self { span, name: name.to_owned(), closes, role }
    }

    fn from_element(span: Range<usize>, name: &str, closes: bool) -> Self {
        let inline = pattern!("^(b|i|u|em|strong|code|tt|span|font|mark|kbd|samp|sub|sup)$");
        let block = pattern!("^(p|br|hr|pre|div|center|blockquote|h[1-6]|ul|ol|li|table|thead|tbody)$");
        let special = pattern!("^(s|bos|eos|pad|(start|end)_of_turn)$");
        let wrapper = pattern!("answer|final|solution|result|output|response|reply|grid|board|tiles|domino");
        let role = match name {
            "answer" => Role::Answer,
            "tr" => Role::Formatting(if closes { "\n" } else { "|" }),
            "td" | "th" => Role::Formatting(if closes { "|" } else { "" }),
            _ if inline.is_match(name) => Role::Formatting(""),
            _ if block.is_match(name) || special.is_match(name) => Role::Formatting("\n"),
            _ if is_thinking(name) => Role::Thinking,
            _ if wrapper.is_match(name) => Role::Wrapper,
            _ => Role::Other,
        };
        Self::new(span, name, closes, role)
    }

    /// From a token such as `<|im_end|>` or `<|begin_of_thought|>`.
    fn from_token(span: Range<usize>, name: &str) -> Self {
        match name {
            "end" | "start" | "return" | "call" => Self::new(span, CHANNEL, true, Role::Other),
            _ if is_thinking(name) => {
                Self::new(span, "think", pattern!("^/|end").is_match(name), Role::Thinking)
            }
            _ => Self::new(span, name, false, Role::Formatting("\n")),
        }
    }
}

fn find_tags(text: &str) -> Vec<Tag> {
    let any_tag = pattern!(
        r#"(?xi)
        # Tags that are only mentioned. The limit of four keeps the time linear on a long run of tags.
        ``+ | ` (</?\w+> [.…\ ]*){1,4} ` | (</?\w+> [.…\ ]* (and\ )?){1,4} (tags?|blocks?)\b
        # The marks of models that do not use a pair of tags for their thinking.
        | (?<think_start> [\[◁]think[\]▷] | <\|im_start\|>think | <\|inner_prefix\|> | <unused94>)
        | (?<think_end> [\[◁]/think[\]▷] | <\|im_start\|>answer | <\|inner_suffix\|> | <unused95>
            | assistantfinal | \.\.\.done\ thinking\. | \[begin\ final\ response\])
        | (?<turn_end> <turn\|> | \[end\ final\ response\])
        | (?<comment> <!-- | -->)
        | <\|channel\|?> \s* (?<channel>\w*) | (?<channel_end><channel\|>)
        | <[|｜] (?<token>[^\s<>|｜]+) [|｜]>
        | < (?<slash>/?) (?<element>[a-z][\w:.-]*) (\s+ [\w-]+ = ("[^"<>]*"|'[^'<>]*'|[^\s<>]+))* \s* (?<empty>/?) >
        "#
    );
    let tag = |parts: regex::Captures| {
        let span = parts.get(0)?.range();
        let part = |name| parts.name(name).map(|part| part.as_str().to_lowercase());
        let has = |name| parts.name(name).is_some();
        Some(match (part("channel"), part("token"), part("element")) {
            (Some(channel), ..) if channel == "final" => Tag::new(span, CHANNEL, true, Role::Other),
            (Some(_), ..) => Tag::new(span, CHANNEL, false, Role::Thinking),
            (_, Some(token), _) => Tag::from_token(span, &token),
            (.., Some(name)) if !parts["empty"].is_empty() => {
                Tag::new(span, &name, false, Role::Formatting("\n"))
            }
            (.., Some(name)) => Tag::from_element(span, &name, !parts["slash"].is_empty()),
            _ if has("channel_end") => Tag::new(span, CHANNEL, true, Role::Other),
            _ if has("think_start") => Tag::new(span, "think", false, Role::Thinking),
            _ if has("think_end") => Tag::new(span, "think", true, Role::Thinking),
            _ if has("turn_end") => Tag::new(span, "turn", true, Role::Formatting("\n")),
            _ => Tag::new(span, "comment", part("comment")? == "-->", Role::Other),
        })
    };
    any_tag.captures_iter(text).filter_map(tag).collect()
}

/// For each tag, the position of the next closing tag with its name.
fn closing_tags(tags: &[Tag]) -> Vec<Option<usize>> {
    let mut next_closing = HashMap::new();
    let mut closings = vec![None; tags.len()];
    for (position, tag) in tags.iter().enumerate().rev() {
        closings[position] = next_closing.get(&tag.name).copied();
        if tag.closes {
            next_closing.insert(&tag.name, position);
        }
    }
    closings
}

/// Sends the text between two tags to the right part of the [`Reply`].
#[derive(Default)]
struct Parser {
    reply: Reply,
    in_block: bool,
    /// The wrapper that is open, as it was written.
    wrapper: Option<String>,
}

impl Parser {
    fn add_text(&mut self, text: &str) {
        match (&mut self.reply.block, &self.wrapper) {
            (Some(block), _) if self.in_block => *block += text,
            (_, None) => self.reply.outside += text,
            // This text is not read as an answer. But it may be the intended final answer, so earlier text must
            // not count either.
            (_, Some(wrapper))
                if text.contains(|symbol: char| symbol.is_ascii_digit() || !symbol.is_ascii()) =>
            {
                self.reply.outside.clear();
                self.reply.skipped = Some(wrapper.clone());
            }
            _ => {}
        }
    }
}

impl Reply {
    pub fn parse(text: &str) -> Self {
        // Line breaks between the cells of an HTML table are only layout.
        let text = &*pattern!(r"(?i)>\s+(</?t[dhr]\b)").replace_all(text, ">$1");
        let tags = find_tags(text);
        let closings = closing_tags(&tags);
        // A model that ends on a closed answer has only forgotten to close the tag before it.
        let ends_on_answer = pattern!(r"(?i)</answer>(\s|</s>|<[|｜]\S+[|｜]>)*$").is_match(text);
        let mut parser = Parser::default();
        let mut read_to = 0;
        for (tag, closing) in tags.iter().zip(closings) {
            let Some(before) = text.get(read_to..tag.span.start) else { continue };
            parser.add_text(before);
            read_to = tag.span.end;
            let written = || text[tag.span.clone()].to_owned();
            let starts_line =
                || text[..tag.span.start].chars().rfind(|&c| c != ' ').is_none_or(|c| c == '\n');
            match (tag.role, tag.closes, closing) {
                (Role::Answer, true, _) => parser.in_block = false,
                (Role::Answer, false, _) => {
                    parser.in_block = true;
                    parser.reply.block = Some(String::new());
                }
                (Role::Formatting(plain), ..) => parser.add_text(plain),
                // The opening tag was in the prompt, so everything so far was thinking.
                (Role::Thinking, true, _) => {
                    parser = Parser::default();
                    parser.reply.skipped = Some(written());
                }
                (Role::Wrapper | Role::Other, ..) if parser.in_block => parser.add_text("\n"),
                (Role::Wrapper, true, _) => parser.wrapper = None,
                (Role::Wrapper, false, _) => parser.wrapper = Some(written()),
                (Role::Other, true, _) => parser.add_text("\n"),
                (_, false, Some(closing)) => {
                    read_to = tags[closing].span.end;
                    parser.reply.skipped = Some(written());
                    parser.add_text("\n");
                }
                (_, false, None) if ends_on_answer && tag.name != CHANNEL => {}
                // Within a line, something like `<x>` is more likely notation than a tag.
                (Role::Other, false, None) if !starts_line() => {}
                (_, false, None) => return Self { unclosed: Some(written()), ..parser.reply },
            }
        }
        parser.add_text(&text[read_to..]);
        parser.reply
    }
}
