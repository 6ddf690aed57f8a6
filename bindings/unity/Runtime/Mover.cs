#nullable enable
using System;
using UnityEngine;

namespace Arcway
{
    /// <summary>Puts an object at a pose, through its transform or its rigidbody.</summary>
    internal sealed class Mover
    {
        private readonly Transform transform;
        private Rigidbody? body;
        private Rigidbody2D? flatBody;

        public Mover(Transform transform) => this.transform = transform;

        /// <summary>Goes straight there. With no rotation, it keeps its own.</summary>
        public void SetTransform(Vector3 position, Quaternion? rotation)
        {
            if (rotation is Quaternion turn)
                transform.SetPositionAndRotation(position, turn);
            else
                transform.position = position;
        }

        /// <summary>Has the next physics step take it there, pushing what is in the way, unless it <paramref name="jumps"/>.</summary>
        public void MoveBody(Vector3 position, Quaternion? rotation, bool jumps)
        {
            if (body == null && flatBody == null && !transform.TryGetComponent(out body) && !transform.TryGetComponent(out flatBody))
                throw new InvalidOperationException($"{transform.name} is set to move a Rigidbody or Rigidbody2D, and has neither.");
            if (body != null)
                Move(body, position, rotation, jumps);
            else
                Move(flatBody!, position, rotation, jumps);
        }

        private void Move(Rigidbody moved, Vector3 position, Quaternion? rotation, bool jumps)
        {
            if (jumps)
            {
                SetTransform(position, rotation);
                (moved.position, moved.rotation) = (position, transform.rotation);
            }
            // Also after a jump, to replace a move that is still waiting for the physics step.
            moved.MovePosition(position);
            if (rotation is Quaternion turn)
                moved.MoveRotation(turn);
        }

        private void Move(Rigidbody2D moved, Vector3 position, Quaternion? rotation, bool jumps)
        {
            float angle = moved.rotation;
            if (rotation is Quaternion turn)
            {
                // By its up, since a 2D body cannot roll over into its mirror image.
                Vector3 up = turn * Vector3.up;
                angle += Mathf.DeltaAngle(angle, Mathf.Atan2(-up.x, up.y) * Mathf.Rad2Deg);
            }
            if (jumps)
            {
                SetTransform(position, Quaternion.AngleAxis(angle, Vector3.forward));
                (moved.position, moved.rotation) = (position, angle);
            }
            moved.MovePosition(position);
            if (rotation != null)
                moved.MoveRotation(angle);
        }
    }
}
