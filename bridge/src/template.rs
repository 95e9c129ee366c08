//! The `minijinja` crate, set up as `transformers` sets up Jinja.

use std::sync::{Arc, OnceLock};

use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, Error, ErrorKind, Value, context};

use crate::ffi::{Outcome, Rendering, TemplateInput};
use crate::panics::{Result, contain};
use crate::python;

fn environment(input: &TemplateInput, raised: Arc<OnceLock<String>>) -> Result<Environment<'_>> {
    let mut environment = Environment::new();
    environment.set_syntax(
        SyntaxConfig::builder()
            .trim_blocks(true)
            .lstrip_blocks(true)
            .build()?,
    );
    environment.set_fuel(Some(input.fuel));
    environment.set_unknown_method_callback(python::call_method);
    environment.add_filter("trim", python::trim);
    environment.add_filter("tojson", python::dump_json);
    environment.add_test("iterable", python::is_iterable);
    environment.add_test("sequence", python::is_sequence);
    let now = input.unix_seconds;
    environment.add_function("strftime_now", move |format: &str| {
        python::format_time(now, format)
    });
    environment.add_function("raise_exception", move |message: String| {
        raised.get_or_init(|| message);
        Err::<Value, _>(Error::from(ErrorKind::InvalidOperation))
    });
    for variable in &input.variables {
        environment.add_global(variable.name.as_str(), variable.text.as_str());
    }
    for switch in &input.switches {
        environment.add_global(switch.name.as_str(), switch.on);
    }
    Ok(environment)
}

pub fn render_template(source: &str, input: &TemplateInput) -> Result<Rendering> {
    contain(|| {
        let messages: Vec<Value> = input
            .messages
            .iter()
            .map(|message| Value::from_pairs([("role", &message.name), ("content", &message.text)]))
            .collect();
        let values =
            context! { messages, tools => (), documents => (), add_generation_prompt => true };
        let raised = Arc::new(OnceLock::new());
        let rendered = environment(input, raised.clone())?.render_str(source, values);
        let (outcome, text) = match (rendered, raised.get()) {
            (Ok(text), _) => (Outcome::Rendered, text),
            (Err(_), Some(message)) => (Outcome::Raised, message.clone()),
            (Err(error), None) if error.kind() == ErrorKind::OutOfFuel => {
                (Outcome::OutOfFuel, String::new())
            }
            (Err(error), None) => return Err(error.into()),
        };
        Ok(Rendering { outcome, text })
    })
}
