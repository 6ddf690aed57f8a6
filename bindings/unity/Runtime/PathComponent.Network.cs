#nullable enable
using UnityEngine;

namespace Arcway
{
    public sealed partial class PathComponent
    {
        [Header("In a network"), Tooltip("Routes may go along it backwards too.")]
        public bool twoWay;

        [Tooltip("What a unit of its length costs. Routes are the cheapest way."), Min(0)]
        public float cost = 1;

        [Tooltip("New routes keep off it.")]
        public bool blocked;
    }
}
