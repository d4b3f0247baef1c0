"""Internal. Meshes placed in the hall, their BVH trees and contacts."""
