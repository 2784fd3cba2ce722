package course.pessimistic.versions;

import java.util.Map;
import java.util.Optional;

/**
 * A node in the history of the parcels, like a commit in Git.
 *
 * @param parentId empty for the root state
 * @param changes the name of the new owner, by parcel id
 */
public record State(long id, Optional<Long> parentId, Map<Long, String> changes) {}
