//! What is at hand while a story's episodes are lowered.

use super::scene_templates::SceneTemplate;
use crate::format::expression::Scope;
use crate::format::flow_builder::FlowBuilder;
use crate::format::lowering::Lowering;
use crate::format::node_ids::Ids;
use crate::model::Expression;
use crate::source::Fields;

/// Writes a story's episodes as a flow. The files beside this one each add the methods for one part of a story.
pub(super) struct StoryBuilder<'a, 'b> {
    pub lowering: &'a mut Lowering<'b>,
    pub out: FlowBuilder,
    pub scope: Scope,
    /// An episode's index here is also that of its part in the flow.
    pub episode_ids: Ids,
    /// A template's index here is also its index in `templates`.
    pub template_ids: Ids,
    pub templates: Vec<SceneTemplate>,
}

impl StoryBuilder<'_, '_> {
    /// The condition at a key. There is none if the key is missing or empty, or if it is wrong, which is reported.
    pub fn condition_at(&self, fields: &Fields, key: &'static str) -> Option<Expression> {
        let text = fields.name(key)?;
        let condition = self.scope.condition(&text, &fields.place_of(key));
        self.lowering.report.keep(condition)
    }
}
