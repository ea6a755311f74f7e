//! A checker as JavaScript drives it. A list crosses as one text, with a NUL after each entry.

use std::rc::Rc;

use crate::{
    Answer, Call, Checker, Data, Error, Options, Place, Question, Result, Sighting, Source, Stop, Strength, Traits,
    Value, Verdict, Waiting, json,
};

/// It can be set up again and again, since JavaScript frees the ones that it drops only when its event loop turns.
#[derive(Default)]
pub struct Handle {
    options: Options,
    filters: Vec<Rc<dyn Source>>,
    checker: Option<Checker<Rc<dyn Source>>>,
}

/// A filter that JavaScript asks over HTTP.
pub fn remote_filter(hash: &str, has_counts: bool, min_count: u32, entries: f64, is_online: bool) -> Result<Traits> {
    let place = if is_online { Place::Online } else { Place::Remote };
    Ok(Traits { hash: Some(hash.parse()?), has_counts, min_count, entries: entries as u64, place })
}

impl Handle {
    /// Sets an option for `finish`. `kind` is a `typeof`, or one of the further kinds in lib/check/options.js.
    pub fn set(&mut self, name: &str, kind: &str, number: f64, text: &str) -> Result<()> {
        let mut entries = text.split_terminator('\0').map(String::from);
        let value = match kind {
            "boolean" => Value::Boolean(number != 0.0),
            "number" => Value::Number(number),
            "string" => Value::Text(text.into()),
            "list" | "mixed list" => Value::List(entries.collect(), kind == "list"),
            "record" => Value::Record(std::iter::from_fn(|| entries.next().zip(entries.next())).collect()),
            "function" => Value::Function,
            "per call" => Value::PerCall,
            _ => Value::Other,
        };
        self.options.set(name, value)
    }

    /// Adds a filter for `finish`.
    pub fn add(&mut self, filter: Rc<dyn Source>) {
        self.filters.push(filter);
    }

    pub fn finish(&mut self, data: Data) -> Result<()> {
        let Self { options, filters, .. } = std::mem::take(self);
        self.checker = Some(Checker::with_data(data, options, filters)?);
        Ok(())
    }

    #[inline]
    pub fn checker(&self) -> Result<&Checker<Rc<dyn Source>>> {
        self.checker.as_ref().ok_or_else(Error::internal)
    }

    /// The number of a verdict, or nothing if that has to be waited for.
    #[inline]
    pub fn check(&self, may_block: bool, password: &[u8], context: &str, previous: &str) -> Result<Option<f64>> {
        let (checker, waiting) = (self.checker()?, if may_block { Waiting::Block } else { Waiting::Pause(&[]) });
        match with_call(context, previous, |call| checker.try_check(password, call, waiting)) {
            Ok(verdict) => Ok(Some(verdict.to_number())),
            Err(Stop::Needs(_)) if !may_block => Ok(None),
            Err(stop) => Err(stop.into_error()),
        }
    }

    /// The verdict that has this number, as JSON.
    pub fn verdict(&self, number: f64, locale: &str) -> Result<String> {
        let (checker, verdict, mut out) = (self.checker()?, Verdict::from_number(number)?, String::from("{"));
        verdict.write_json_members(verdict.refusal.map(|refusal| checker.sentence(refusal, locale)), &mut out);
        Ok(out + "}")
    }

    /// The sentence that has this key.
    pub fn sentence(&self, key: &str, locale: &str) -> Result<String> {
        Ok(self.checker()?.messages().sentence(key, locale).into())
    }

    /// Gives JSON: the result of `task`, or `{ "ask": question }`. The task is `check`, `estimate`, or the kind of a
    /// hash to count. `answers` has the id and the sighting's number of each question so far.
    pub fn run(&self, task: &str, may_block: bool, [subject, context, previous, answers]: [&str; 4]) -> Result<String> {
        let (checker, answers) = (self.checker()?, read_answers(answers)?);
        let waiting = if may_block { Waiting::Block } else { Waiting::Pause(&answers) };
        let (bytes, mut out) = (subject.as_bytes(), String::with_capacity(512));
        let outcome = with_call(context, previous, |call| {
            match task {
                "estimate" => write_strength(&checker.try_estimate(subject, call, waiting)?, subject, &mut out),
                "check" => json::write_large(checker.try_check(bytes, call, waiting)?.to_number(), &mut out),
                hash => json::write_integer(checker.try_count_hash(bytes, hash.parse()?, waiting)?.into(), &mut out),
            }
            Ok(())
        });
        match outcome {
            Ok(()) => {}
            Err(Stop::Needs(question)) if !may_block => write_question(&question, &mut out),
            Err(stop) => return Err(stop.into_error()),
        }
        Ok(out)
    }
}

/// `[verdict, score, guesses, [end, kind, ...], "keys of advice"]`, with the ends in UTF-16. Parsing objects and
/// sentences would take JavaScript as long as the estimate takes.
fn write_strength(strength: &Strength, password: &str, out: &mut String) {
    out.push('[');
    for number in [strength.verdict.to_number(), strength.score.into(), strength.guesses] {
        json::write_large(number, out);
        out.push(',');
    }
    out.push('[');
    let mut end = 0;
    for piece in &strength.pieces {
        out.push_str(if end == 0 { "" } else { "," });
        end += password[piece.range.clone()].chars().map(char::len_utf16).sum::<usize>();
        json::write_integer(end as u64, out);
        out.extend([",\"", piece.kind.as_str(), "\""]);
    }
    out.push_str("],\"");
    strength.advice.iter().for_each(|advice| out.extend([advice.key(), " "]));
    out.push_str("\"]");
}

#[inline]
fn with_call<T>(context: &str, previous: &str, work: impl FnOnce(Call) -> T) -> T {
    let context: Vec<&str> = context.split_terminator('\0').collect();
    work(Call { context: &context, previous: Some(previous).filter(|previous| !previous.is_empty()) })
}

fn read_answers(text: &str) -> Result<Vec<Answer>> {
    let read = |entry: &str| {
        let (id, number) = entry.split_once(' ')?;
        Some(Answer { id: id.parse().ok()?, sighting: Sighting::from_number(number.parse::<i64>().ok()? as f64) })
    };
    text.split_terminator('\0').map(|entry| read(entry).ok_or_else(Error::internal)).collect()
}

fn write_question(Question { id, filter, subject }: &Question, out: &mut String) {
    out.push_str(r#"{"ask":{"id":"#);
    json::write_integer(*id as u64, out);
    if let Some(filter) = filter {
        out.push_str(r#","filter":"#);
        json::write_integer(*filter as u64, out);
    }
    out.push_str(r#","subject":"#);
    json::write_text(&String::from_utf8_lossy(subject), out);
    out.push_str("}}");
}
