package course.optimistic;

import java.sql.SQLException;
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
    // TODO 3.5
    PersonRDG stored = PersonRDG.find(rejected.getId()).orElseThrow();
    PostForm form =
        new PostForm("/edit")
            .hidden("id", rejected.getId())
            .hidden("version", rejected.getVersion());
    PersonForm.addOriginal(form, original);
    PersonForm.addInputs(form, stored.getDetails());
    return Pages.titled("Not saved yet")
        .add(Notice.conflict(conflict.getMessage()))
        .add(form.button("Save merge").link("Cancel", "/"));
  }
}
