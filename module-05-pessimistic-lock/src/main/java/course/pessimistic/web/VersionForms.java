package course.pessimistic.web;

import course.pessimistic.versions.EditConflict;
import course.pessimistic.versions.EditConflictException;
import course.pessimistic.versions.EditSession;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import lockstep.support.Form;
import lockstep.support.page.Part;
import lockstep.support.page.PostForm;
import lockstep.support.page.Table;

/** Creates the forms of an edit session. */
final class VersionForms {
  static final int MAX_NAME_LENGTH = 40;

  private VersionForms() {}

  /**
   * Creates the form that edits a lot. It has the {@code owners} that it shows in hidden fields.
   */
  static PostForm createEditForm(EditSession session, Map<Long, String> owners) {
    PostForm form =
        new PostForm("/versions/edit")
            .add(
                Part.text(
                    "%s, state %s. %s"
                        .formatted(
                            session.version().name(),
                            session.stateId(),
                            VersionPages.formatOwners(owners))))
            .choice("lot", "Lot", List.copyOf(owners.keySet()), null)
            .text("owner", "New owner", "", MAX_NAME_LENGTH)
            .button("Edit");
    owners.forEach((lot, owner) -> form.hidden("lot" + lot, owner));
    if (session.version().parentId().isPresent()) {
      form.button("Reconcile", "/versions/reconcile").button("Post", "/versions/post");
    }
    return form.button("Stop editing", "/versions/stop");
  }

  /**
   * Creates a form that chooses an owner for each conflict, and repeats the request to {@code
   * path}.
   */
  static PostForm createConflictForm(EditConflictException exception, String path) {
    Table table = new Table("Lot", "Yours", "In " + exception.getVersionName());
    PostForm form = new PostForm(path).add(table);
    for (EditConflict conflict : exception.getConflicts()) {
      long lot = conflict.parcelId();
      table.row(lot, conflict.ownOwner(), conflict.otherOwner());
      form.hidden("conflict", lot)
          .hidden("own" + lot, conflict.ownOwner())
          .hidden("other" + lot, conflict.otherOwner())
          .choice(
              "chosen" + lot,
              "Owner of Lot " + lot,
              List.of(conflict.ownOwner(), conflict.otherOwner()),
              null);
    }
    return form.button("Save").link("Back to editing", "/versions");
  }

  /** Returns the chosen owner for each conflict in {@code submitted}, which may have none. */
  static Map<EditConflict, String> readResolutions(Form submitted) {
    Map<EditConflict, String> resolutions = new HashMap<>();
    for (long lot : submitted.numbers("conflict")) {
      resolutions.put(
          new EditConflict(
              lot,
              submitted.text("own" + lot, MAX_NAME_LENGTH),
              submitted.text("other" + lot, MAX_NAME_LENGTH)),
          submitted.text("chosen" + lot, MAX_NAME_LENGTH));
    }
    return resolutions;
  }
}
