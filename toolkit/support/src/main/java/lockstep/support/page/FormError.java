package lockstep.support.page;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The reason why a form was rejected. {@code lockstep.support.Refusal} implements it. */
public interface FormError {
  /** Returns the message for the user, which has the field's name in double quotes. */
  @Nullable String getMessage();

  /** Returns the name of the invalid field, or empty if the error does not concern one field. */
  Optional<String> getFieldName();
}
