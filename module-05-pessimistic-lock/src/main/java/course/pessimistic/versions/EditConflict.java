package course.pessimistic.versions;

/**
 * A parcel to which two sides gave different owners since their last common state.
 *
 * @param ownOwner the owner on the side of the editor who saves or reconciles
 * @param otherOwner the owner in the version that the editor's changes are merged with
 */
public record EditConflict(long parcelId, String ownOwner, String otherOwner) {}
