package course.jpa;

/**
 * The fields of a submitted edit form.
 *
 * @param version the person's version when the form was opened, from its hidden field
 */
public record PersonForm(long id, long version, String name, String department) {}
