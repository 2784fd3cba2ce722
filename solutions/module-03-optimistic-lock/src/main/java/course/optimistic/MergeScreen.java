package course.optimistic;

import java.sql.SQLException;
import java.util.Optional;
import lockstep.support.page.Notice;
import lockstep.support.page.Page;
import lockstep.support.page.PostForm;

/**
 * Lets the user merge a rejected edit with the stored row. It shows the conflict's message and one
 * form, and saves nothing by itself.
 *
 * <p>Step 1. The form holds {@link PersonForm#addMergeTable the table} of the original, the stored
 * and the submitted values, with their {@link ThreeWayMerge}.
 *
 * <p>Step 2. Its button "Save merge" posts to the {@link EditServlet}, as an edit of the stored
 * values that the screen shows. It succeeds if nobody has saved since. If somebody has, this screen
 * is shown again, and the next merge loses nobody's change either.
 *
 * <p>Step 3. If the person has been deleted, even if that happened after the conflict, there is
 * nothing to merge. The form then has {@link PersonForm#addInputs inputs} with what the user
 * submitted, and a button "Add as new" that posts them to {@code /add}.
 */
public final class MergeScreen implements ConflictView {
  @Override
  public Page page(LostUpdateException conflict, PersonRDG rejected, Details original)
      throws SQLException {
    Optional<PersonRDG> stored = PersonRDG.find(rejected.getId());
    PostForm form =
        stored.isPresent()
            ? createMergeForm(original, stored.get(), rejected.getDetails())
            : createAddForm(rejected.getDetails());
    return Pages.titled("Not saved yet")
        .add(Notice.conflict(conflict.getMessage()))
        .add(form.link("Cancel", "/"));
  }

  // The user now sees the stored row, so the next save starts from its version and its values.
  private static PostForm createMergeForm(Details original, PersonRDG stored, Details submitted) {
    PostForm form =
        new PostForm("/edit").hidden("id", stored.getId()).hidden("version", stored.getVersion());
    PersonForm.addOriginal(form, stored.getDetails());
    Merge merge = ThreeWayMerge.of(original, stored.getDetails(), submitted);
    PersonForm.addMergeTable(form, original, stored.getDetails(), submitted, merge);
    return form.button("Save merge");
  }

  private static PostForm createAddForm(Details submitted) {
    PostForm form = new PostForm("/add");
    PersonForm.addInputs(form, submitted);
    return form.button("Add as new");
  }
}
