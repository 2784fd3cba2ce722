package course.pessimistic.versions;

import java.util.Optional;

/**
 * A named branch of the parcel register, as in Git. Unlike module 03's version, it is not a
 * counter.
 */
public record Version(long id, String name, Optional<Long> parentId, long stateId) {}
